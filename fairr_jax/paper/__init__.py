"""FaiRR as published: three networks over text, their searches, the solver and the baselines."""

"""ProofWriter's Iter and All, to compare FaiRR with."""

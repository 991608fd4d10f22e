"""The exact engine at work on a theory: questions, matches by entailment, proofs and doubts."""

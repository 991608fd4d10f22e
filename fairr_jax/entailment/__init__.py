"""The entailment selector: whether sentences as they were written meet a condition."""

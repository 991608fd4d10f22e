"""A large language model in the two network seats: the reader's and the entailment selector's."""

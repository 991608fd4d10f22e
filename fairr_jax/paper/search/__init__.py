"""The searches for modules that take a whole rule at once, as in the paper."""

"""The searches in the step language, which take one condition at a time."""

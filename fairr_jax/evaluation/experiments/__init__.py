"""The parts of the paper's experiments."""

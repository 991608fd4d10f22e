"""Applying a policy to a case, as a clerk would."""

"""Writes what follows from a rule and its facts."""

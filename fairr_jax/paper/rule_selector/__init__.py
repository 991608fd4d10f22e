"""Picks the next rule, or stops."""

"""Picks the facts that fit a rule."""

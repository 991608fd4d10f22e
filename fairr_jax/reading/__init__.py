"""Sentences to meanings, and meanings to the engine's rules."""

"""Sentences, words, and what a meaning expands to."""

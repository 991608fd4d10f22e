"""Turns one sentence into its meaning."""

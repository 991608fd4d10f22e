"""Data sets and question files, as records."""

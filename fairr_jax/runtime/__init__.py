"""Jitted programs, batching, model folders and hosts."""

"""Theories, proofs, meanings and the exact reasoner: plain data, and no JAX."""

"""Deciding cases that are fields: one mapping, or the rows of a table."""

"""Laying each wrong answer on the module that caused it."""

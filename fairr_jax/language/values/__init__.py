"""Finding typed values in text, and writing them."""

from fairr_jax.language.values.finding import Found, find_values, parse_value
from fairr_jax.language.values.saying import say_value

__all__ = ["Found", "find_values", "parse_value", "say_value"]

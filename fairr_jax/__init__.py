"""Faithful reasoning over English: FaiRR in JAX and Flax. docs/python.md describes the exports."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from fairr_jax.errors import InputError
from fairr_jax.logic.proof import Step
from fairr_jax.logic.theory import Theory

if TYPE_CHECKING:
    from fairr_jax.answers.result import Doubt, Result
    from fairr_jax.reasoning.reasoner import Reasoner

__all__ = ["Doubt", "InputError", "Reasoner", "Result", "Step", "Theory"]


def __getattr__(name: str) -> Any:
    """JAX loads on first use, so that `fairr --help` and refusals of bad input are instant."""
    if name not in ("Doubt", "Reasoner", "Result"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "reasoning.reasoner" if name == "Reasoner" else "answers.result"
    return getattr(import_module(f"fairr_jax.{module}"), name)

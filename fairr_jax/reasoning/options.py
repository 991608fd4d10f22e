"""How a question is to be answered."""

from typing import Literal

SearchName = Literal["full", "goal", "paper"]

"""How a question is to be answered."""

from dataclasses import dataclass
from typing import Literal, get_args

from fairr_jax.errors import InputError
from fairr_jax.logic.theory import LogicName

SearchName = Literal["full", "goal", "paper"]
EngineName = Literal["networks", "exact"]
MAX_INFERENCES = 100_000
MAX_PAPER_INFERENCES = 1_000  # as in the authors' code


def engine_and_logic(
    engine: EngineName | None, logic: LogicName | None, *, suggests_networks: bool
) -> tuple[EngineName, LogicName]:
    """The defaults. Meta-format data, a model, a search or a user's module suggests networks."""
    if engine is None:
        engine = "networks" if suggests_networks and logic in (None, "forward") else "exact"
    if logic is None:
        logic = "forward" if engine == "networks" else "classical"
    return engine, logic


@dataclass(frozen=True)
class Options:
    search: SearchName
    budget: int | None = None
    trace: bool = False
    strict: bool = False
    logic: LogicName = "forward"
    check: bool = True
    engine: EngineName = "networks"
    is_benchmark: bool = False  # the theory comes from data in ProofWriter's meta format

    def __post_init__(self) -> None:
        for name, kind in (("search", SearchName), ("logic", LogicName), ("engine", EngineName)):
            if (value := getattr(self, name)) not in (known := get_args(kind)):
                choices = f"{', '.join(known[:-1])} or {known[-1]}"
                raise InputError(f"{value}: no such {name}; use {choices}")
        if self.engine == "networks" and self.logic != "forward":
            raise InputError(
                "the networks have only forward logic: drop --engine networks, "
                f"or drop --logic {self.logic}"
            )
        if self.engine == "exact" and self.search == "paper":
            raise InputError(
                "only the networks, with forward logic, have a rule selector to say stop: "
                "drop --search paper"
            )
        if self.budget is not None and self.budget < 0:
            raise InputError(f"a budget of {self.budget} is negative")

    def cap(self, *, trusts_stop: bool = False) -> "Cap":
        limit = MAX_PAPER_INFERENCES if trusts_stop else MAX_INFERENCES
        if self.budget is not None and self.budget <= limit:
            return Cap(self.budget, f"its budget of {self.budget}")
        return Cap(limit, f"the limit of {limit:,}")


@dataclass(frozen=True)
class Cap:
    conclusions: int
    name: str

    @property
    def warning(self) -> str:
        return f"The search ran out of {self.name} conclusions; more may follow."

"""The value that a question should get, as a data file or a question file gives it."""

import math
import re
from collections.abc import Mapping
from typing import Any

from fairr_jax.errors import InputError
from fairr_jax.language.values import parse_value
from fairr_jax.logic.theory import quote
from fairr_jax.logic.values import Undecided, as_json

PlainValue = dict[str, Any]  # as in `Result.value`
_HALF_A_PENNY = 0.005
_PLAIN = re.compile(r"(-?[0-9]+(?:\.[0-9]+)?) ([^\W\d]+)")


def expected_value(written: Any) -> PlainValue | None:
    """From `Result.value`'s own form, a number, or text such as "£18" or "31 March 2025"."""
    match written:
        case None | "":
            return None
        case {"number": int() | float()} | {"date": str()} | {"time": str()}:
            return dict(written)
        case int() | float() if not isinstance(written, bool):
            return {"number": written}
        case str() if (value := parse_value(written)) is not None:
            try:
                return {key: part for key, part in as_json(value).items() if part is not None}
            except Undecided as error:
                raise InputError(f"the value {quote(written, 40)} is unclear: {error}") from None
        case str() if counted := _PLAIN.fullmatch(written):
            return {"number": float(counted[1]), "unit": counted[2]}
    raise InputError(
        f"the value {quote(str(written), 60)} must be an amount or a date, such as "
        '"£18", {"number": 18, "unit": "GBP"} or {"date": "2025-03-31"}'
    )


def is_expected(given: object, expected: Mapping[str, Any]) -> bool:
    """Nothing is converted. Where no unit is expected, any will do."""
    if not isinstance(given, Mapping):
        return False
    return all(_is_same(given.get(key), part) for key, part in expected.items())


def _is_same(given: object, expected: object) -> bool:
    if isinstance(given, int | float) and isinstance(expected, int | float):
        return math.isclose(given, expected, abs_tol=_HALF_A_PENNY if abs(expected) >= 1 else 1e-9)
    return str(given).casefold() == str(expected).casefold()

"""From the fact selector's scores to the sets of facts that the composer is given."""

from collections.abc import Sequence
from itertools import combinations

_HOPELESS = -8.0  # if no fact has a higher logit, the composer is not asked
_LIKELY, _UNLIKELY = 1.5, -6.0
_CANDIDATES = 7


def likeliest_sets(logits: Sequence[float], count: int) -> list[tuple[int, ...]]:
    """Non-empty sets of facts, likeliest first. One set means the paper's: all above zero."""
    chosen = tuple(n for n, logit in enumerate(logits) if logit > 0)
    if count == 1:
        return [chosen] if chosen else []
    best = max(logits, default=_HOPELESS)
    if best <= _HOPELESS:
        return []
    # Doubt that the rule applies at all lowers all its facts together, so that part is undone.
    logits = [logit + max(0.0, _LIKELY - best) for logit in logits]
    hopeful = (n for n, logit in enumerate(logits) if logit > _UNLIKELY)
    top = sorted(sorted(hopeful, key=lambda n: -logits[n])[:_CANDIDATES])
    sets = [facts for size in range(1, len(top) + 1) for facts in combinations(top, size)]
    return sorted(sets, key=lambda facts: -sum(logits[n] for n in facts))[:count]

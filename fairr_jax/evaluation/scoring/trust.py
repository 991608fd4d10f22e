"""How far an answer with no doubt can be trusted, and how often the check stepped in."""

from collections.abc import Iterable, Sequence

from fairr_jax.evaluation.scoring.marks import Score, percentage

TITLES = {
    "without_doubt": "With no doubt",
    "accuracy_without_doubt": "Right, among those",
    "wrong_without_doubt": "Wrong with no doubt",
    "wrong_answer_without_doubt": "A wrong True, False, Contradiction or value with no doubt",
    "wrong_unknown_without_doubt": "A wrong Unknown with no doubt",
}


def trust(verdicts: Iterable[tuple[bool, bool, bool]]) -> dict[str, Score | None]:
    """From whether each answer is right, whether it has a doubt, and whether it is Unknown."""
    answers = list(verdicts)
    undoubted = [is_right for is_right, is_doubted, _ in answers if not is_doubted]
    unknown = answers.count((False, False, True))
    return {
        "without_doubt": percentage(len(undoubted), len(answers)),
        "accuracy_without_doubt": percentage(sum(undoubted), len(undoubted)) if undoubted else None,
        "wrong_without_doubt": percentage(undoubted.count(False), len(answers)),
        "wrong_answer_without_doubt": percentage(undoubted.count(False) - unknown, len(answers)),
        "wrong_unknown_without_doubt": percentage(unknown, len(answers)),
    }


def stepping_in(causes: Sequence[set[str]]) -> dict[str, int]:
    """From the causes of each checked answer's doubts. A withdrawn proof may hide a missed one."""
    withdrawn = sum("withdrawn" in each for each in causes)
    missed = sum("missed" in each and "withdrawn" not in each for each in causes)
    counts = {"stepped_in": withdrawn + missed, "withdrawn": withdrawn, "missed": missed}
    return {"checked": len(causes), **counts}

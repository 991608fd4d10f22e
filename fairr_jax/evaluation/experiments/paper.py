"""The published figures of Sanyal, Singh and Ren (ACL 2022). Nothing here was measured by us."""

from collections.abc import Mapping, Sequence

from fairr_jax.evaluation.findings import Origin, Row
from fairr_jax.evaluation.scoring.marks import Score

_FAIRR = "FaiRR (RoBERTa-large, T5-large)"
_ITER = "ProofWriter Iter (T5-large)"
_ALL = "ProofWriter All (T5-large)"
_RETRAINED = ("rule selector", "fact selector", "composer", "all three")
_Figures = Mapping[str, Sequence[float]]  # by model

NOT_COMPARABLE = (
    "Rows from the paper are copied, not reproduced. They are for large pretrained models on the "
    "official splits; compare each row's model, training data and test subset before its figures."
)
LENIENT = (
    "The authors' code scores proofs leniently, so the paper's proof figures are best compared "
    "with the lenient ones here."
)
OUR_SEARCHES = "Only the paper search is the published one; goal and full are this project's."
PLOTS_ONLY = "The paper gives these results only as plots, so there are no figures to copy."


def _rows(
    table: int,
    tested_on: str,
    columns: Sequence[str],
    figures: _Figures,
    trained_on: tuple[str, str] = ("D0-D3", "3"),
) -> list[Row]:
    return [
        Row(
            Origin(
                f"the paper's Table {table}",
                model,
                *trained_on,
                "paper" if model.startswith("FaiRR") else "none",
                tested_on,
            ),
            f"The paper's figures: {model}",
            dict(zip(columns, map(Score, values), strict=True)),
        )
        for model, values in figures.items()
    ]


def _accuracies(
    table: int,
    tested_on: str,
    columns: str,
    answers: _Figures,
    proofs: _Figures,
    trained_on: tuple[str, str] = ("D0-D3", "3"),
) -> dict[str, list[Row]]:
    return {
        measure: _rows(table, tested_on, columns.split(), figures, trained_on)
        for measure, figures in (("answer", answers), ("proof", proofs))
    }


_TO_DEPTH_3 = "Unknown 0 1 2 3 All"

SAME_DEPTH = _accuracies(
    1,
    "D0-D3 test (D3 test in the authors' code)",
    _TO_DEPTH_3,
    {_FAIRR: (99.6, 100.0, 99.7, 98.9, 96.6, 99.2), _ITER: (99.7, 100.0, 99.9, 99.7, 99.7, 99.8)},
    {_FAIRR: (99.6, 100.0, 99.5, 97.2, 95.3, 98.8), _ITER: (99.7, 100.0, 99.9, 99.4, 99.1, 99.7)},
)

UNSEEN_DEPTH = _accuracies(
    7,
    "D5 test",
    "Unknown 0 1 2 3 4 5 All",
    {
        _FAIRR: (99.4, 100.0, 99.5, 98.5, 93.4, 88.8, 79.2, 95.9),
        _ITER: (99.2, 100.0, 99.1, 98.9, 98.4, 97.5, 96.5, 98.8),
        _ALL: (97.4, 100.0, 99.9, 99.7, 99.7, 99.5, 98.9, 98.7),
    },
    {
        _FAIRR: (99.4, 100.0, 99.2, 96.1, 85.5, 77.4, 68.1, 92.7),
        _ITER: (99.2, 100.0, 97.5, 96.4, 95.5, 93.4, 82.3, 96.4),
        _ALL: (97.4, 100.0, 99.3, 97.6, 91.2, 46.9, 24.4, 85.6),
    },
)

ROBUSTNESS_BY_DEPTH = {
    "subject": _accuracies(
        8,
        "D3 test, subjects replaced",
        _TO_DEPTH_3,
        {
            _FAIRR: (99.3, 100.0, 96.0, 93.4, 89.8, 96.8),
            _ITER: (98.9, 99.9, 79.1, 76.6, 72.7, 89.6),
        },
        {
            _FAIRR: (99.3, 100.0, 95.7, 91.4, 85.7, 95.9),
            _ITER: (98.9, 99.9, 78.8, 73.4, 67.8, 88.4),
        },
    ),
    "attribute": _accuracies(
        9,
        "D3 test, attributes replaced",
        _TO_DEPTH_3,
        {
            _FAIRR: (99.1, 100.0, 96.0, 93.7, 89.5, 96.7),
            _ITER: (99.6, 100.0, 96.4, 95.1, 93.9, 97.8),
        },
        {
            _FAIRR: (99.1, 100.0, 95.6, 91.3, 84.1, 95.6),
            _ITER: (99.6, 100.0, 96.2, 94.1, 92.1, 97.4),
        },
    ),
    "both": _accuracies(
        10,
        "D3 test, both replaced",
        _TO_DEPTH_3,
        {
            _FAIRR: (98.9, 100.0, 94.0, 90.3, 85.9, 95.4),
            _ITER: (98.6, 100.0, 91.3, 89.2, 85.9, 94.8),
        },
        {
            _FAIRR: (98.9, 100.0, 93.6, 87.8, 80.5, 94.3),
            _ITER: (98.6, 100.0, 90.9, 85.9, 80.0, 93.4),
        },
    ),
}

ROBUSTNESS = {
    measure: _rows(2, "D3 test, perturbed", ("subject", "attribute", "both", "average"), figures)
    for measure, figures in {
        "answer": {_FAIRR: (96.8, 96.7, 95.4, 96.3), _ITER: (89.6, 97.8, 94.8, 94.1)},
        "proof": {_FAIRR: (95.9, 95.6, 94.3, 95.3), _ITER: (88.4, 97.4, 93.4, 93.1)},
        "consistency": {_FAIRR: (96.4, 96.5, 94.7, 95.9), _ITER: (87.6, 97.4, 93.7, 92.9)},
    }.items()
}

AUGMENTATION = {
    measure: _rows(11, "D3 test, perturbed", ("subject", "attribute"), {_FAIRR: base})
    + _rows(
        11,
        "D3 test, perturbed",
        ("subject", "attribute"),
        {
            f"FaiRR, {modules} retrained": figures
            for modules, figures in zip(_RETRAINED, retrained, strict=True)
        },
        trained_on=("D0-D3, perturbed data", "3"),
    )
    for measure, (base, *retrained) in {
        "answer": ((96.8, 96.7), (97.3, 96.1), (96.7, 96.6), (98.5, 98.2), (99.1, 98.7)),
        "proof": ((95.9, 95.6), (96.7, 95.3), (95.8, 94.6), (97.6, 97.1), (98.5, 97.2)),
    }.items()
}

PARARULES = _accuracies(
    12,
    "ParaRules test",
    "0 1 2 3 4 All",
    {
        _FAIRR: (100.0, 99.6, 97.6, 95.4, 91.6, 98.7),
        "ProofWriter All (T5-11B)": (99.9, 99.3, 98.3, 98.2, 91.5, 99.1),
    },
    {
        _FAIRR: (100.0, 99.6, 97.4, 95.1, 91.6, 98.6),
        "ProofWriter All (T5-11B)": (99.9, 99.3, 97.7, 96.5, 83.1, 98.5),
    },
    trained_on=("D3, ParaRules", "not stated"),
)

RUN_TIME = _rows(
    13,
    "D5 dev, on an RTX 2080 Ti",
    "0 1 2 3 4 All".split(),
    {_FAIRR: (0.12, 0.20, 0.28, 0.36, 0.46, 0.28), _ITER: (1.01, 1.01, 1.00, 1.01, 1.01, 1.01)},
)

# Examples 1 (also Table 4) and 3 of Table 16: a theory, a statement to ask about, and what the
# paper's ProofWriter Iter inferred.
_BLUE = "If someone is blue then they are quiet."
_YOUNG = "All young things are smart. All smart, young things are nice."
ABLATION_CASES = (
    (f"{_BLUE} Chris is blue.", "Chris is quiet.", "Chris is quiet. (right)"),
    (f"{_BLUE} Chris is blue. Steve is blue.", "Chris is quiet.", "Dave is quiet. (wrong)"),
    (
        f"{_BLUE} Quiet people are cold. Chris is blue. Steve is blue. Chris is white.",
        "Chris is quiet.",
        "Dave is quiet. (wrong)",
    ),
    (f"{_YOUNG} Bob is smart. Bob is young.", "Bob is nice.", "Bob is nice. (right)"),
    (
        f"{_YOUNG} If something is young and nice then it is quiet. Becky is big. Becky is green. "
        "Becky is young. Larry is big. Larry is quiet. Larry is red. Larry is young. Bob is smart.",
        "Bob is nice.",
        "Bob is nice. (wrong: it cites a sentence that is not there)",
    ),
)

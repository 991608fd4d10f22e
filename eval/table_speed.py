"""python eval/table_speed.py"""

import csv
import time
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from dateutil.relativedelta import relativedelta

from fairr_jax import Reasoner
from fairr_jax.cli import options
from fairr_jax.cli.process import run_script
from fairr_jax.cli.table import decide_sheet
from fairr_jax.data.files.sheets import read_sheet

POLICY = Path(__file__).parents[1] / "examples" / "leave-policy.md"
QUESTION = "Is their leave paid at full salary?"
HEADER = "Name,Contract,Expecting a child,Start date,Due date,Transferred from Brightwell,Expected"


def table_speed(
    rows: Annotated[int, typer.Option(min=1)] = 10_000,
    policy: Annotated[Path, typer.Option(help="Another copy of the leave policy.")] = POLICY,
    question: str = QUESTION,
    reader: options.Reader = None,
    selector: options.Selector = None,
) -> None:
    """The time for a table like examples/staff.csv, from its file to the file with the answers.

    The policy is read first. Loading the selector and matching the columns are timed.
    """
    reasoner = Reasoner.load(reader=reader, entailment_selector=selector)
    reasoner.read(policy)
    with TemporaryDirectory() as folder:
        table, out = Path(folder, "staff.csv"), Path(folder, "answers.csv")
        with table.open("w", newline="") as file:
            csv.writer(file).writerows([HEADER.split(","), *staff(rows, Random(0))])
        began, cpu = time.perf_counter(), time.process_time()
        decide = partial(reasoner.decide_table, policy, question, columns={"Expected": ""})
        decide_sheet(read_sheet(table), decide, out)
        seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
        with out.open(newline="", encoding="utf-8-sig") as file:
            right = sum(row["answer"] == row["Expected"] for row in csv.DictReader(file))
    print(f"{rows:,} rows in {seconds:.1f} s ({cpu:.1f} s of processor time); {right:,} are right.")


def staff(count: int, rng: Random) -> Iterator[Sequence[object]]:
    for number in range(count):
        contract = rng.choice(["permanent", "permanent", "fixed-term", "contractor"])
        start = date(2025, 3, 1) - timedelta(rng.randrange(1_000))
        due = date(2025, 6, 1) + timedelta(rng.randrange(200))
        is_transferred = rng.random() < 0.2
        has_service = start + relativedelta(months=12) <= due
        expected = contract != "contractor" and (has_service or is_transferred)
        yield (
            f"Person {number}",
            contract,
            "Y",
            start,
            due,
            "Y" if is_transferred else "N",
            expected,
        )


if __name__ == "__main__":
    run_script(table_speed)

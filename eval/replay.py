"""Measures `--reader llm:MODEL` without a server, by replaying a model's replies from files.

    python eval/replay.py DATA FOLDER

Each pass writes the requests that have no reply yet to FOLDER/pending.md. Have a model that sees
nothing else answer them into FOLDER/replies, and run it again, until none is pending.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from cases import Marked, Row, summary

from fairr_jax import Reasoner
from fairr_jax.answers.result import Result
from fairr_jax.cli.process import run
from fairr_jax.entailment.asking import UNJUDGED
from fairr_jax.entailment.protocol import Verdict
from fairr_jax.errors import InputError
from fairr_jax.llm.client import Client
from fairr_jax.llm.model import LanguageModel

Request = Mapping[str, Any]
_HOW = """You are a chat model, and these are requests to you. Answer each as if it were the only
one, following the system prompt that it names. Write a new file, {replies}/NAME.jsonl, with one
line for each request: {{"id": "its id", "reply": the JSON that its system prompt asks for}}
"""


class Pending(Exception):
    pass


class Replay(Client):
    """Of two replies to one request, that of the file whose name sorts last counts."""

    address = "replay"

    def __init__(self, replies: Path) -> None:
        super().__init__("replay")
        files = sorted(replies.glob("*.jsonl"))
        lines = (line for file in files for line in file.read_bytes().splitlines() if line.strip())
        self._replies = {row["id"]: row["reply"] for row in map(json.loads, lines)}
        self.pending: dict[str, Request] = {}
        self.misses = 0

    def send(self, request: Request) -> tuple[str, str]:
        if (name := _name(request)) in self._replies:
            return json.dumps(self._replies[name], ensure_ascii=False), ""
        self.pending[name] = request
        self.misses += 1
        raise Pending


class Patient(LanguageModel):
    """A case's conditions and its values are two requests, and neither waits for the other."""

    def judge(self, queries: Sequence[Any]) -> list[Verdict]:
        return _or_unjudged(super().judge, queries)

    def find_values(self, queries: Sequence[Any]) -> list[Verdict]:
        return _or_unjudged(super().find_values, queries)


def _or_unjudged(
    judge: Callable[[Sequence[Any]], list[Verdict]], queries: Sequence[Any]
) -> list[Verdict]:
    try:
        return judge(queries)
    except Pending:
        return [UNJUDGED] * len(queries)


def _name(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:8]


def one_pass(rows: Sequence[Row], client: Replay) -> Iterator[Marked]:
    """The questions that waited for no reply. One that ends in an error counts as unanswered."""
    reasoner = Reasoner.load(reader=Patient(client))
    for row in rows:
        for key, label in row["questions"].items():
            misses = client.misses
            try:
                result = reasoner.decide(row["theory"], label["question"], row["case"])
            except Pending:
                continue
            except InputError as error:
                yield Marked(f"{row['id']} {key} ({error})", label, _NO_ANSWER)
                continue
            if client.misses == misses:
                yield Marked(f"{row['id']} {key}", label, result)


_NO_ANSWER = Result("Contradiction", None, (), (), ())


def _written(pending: Mapping[str, Request], replies: Path) -> Iterator[str]:
    yield _HOW.format(replies=replies.resolve())
    for prompt in dict.fromkeys(each["messages"][0]["content"] for each in pending.values()):
        yield f"======== SYSTEM PROMPT {_name(prompt)}\n\n{prompt}"
        for name, request in pending.items():
            system, *messages = request["messages"]
            if system["content"] == prompt:
                yield f"======== REQUEST {name}, with system prompt {_name(prompt)}"
                yield from (f"{each['role']}: {each['content']}\n" for each in messages)


def main(
    data: Annotated[
        Path, typer.Argument(exists=True, help="Rows with a theory, case and questions.")
    ],
    folder: Path,
    show: Annotated[bool, typer.Option(help="Print each wrong answer.")] = False,
) -> None:
    os.environ["FAIRR_KEEP_NOTHING"] = "1"  # or a kept reading would stand in for a reply
    (replies := folder / "replies").mkdir(parents=True, exist_ok=True)
    rows, client = list(map(json.loads, data.read_bytes().splitlines())), Replay(replies)
    marks, pending = list(one_pass(rows, client)), folder / "pending.md"
    for mark in (each for each in marks if show and not each.is_right):
        print(mark)
    if client.pending:
        pending.write_text("\n".join(_written(client.pending, replies)), "utf-8")
        print(f"{len(client.pending)} requests are pending, in {pending}")
    else:
        pending.unlink(missing_ok=True)
        print(summary(marks))


if __name__ == "__main__":
    app = typer.Typer(add_completion=False)
    app.command(help=__doc__)(main)
    run(app, None)

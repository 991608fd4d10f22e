"""`fairr decide --ask`: the follow-up questions are put one by one, until the case is settled."""

import sys
from collections.abc import Callable

from rich.console import Console

from fairr_jax.answers.result import Result
from fairr_jax.cli.terminal import inert, notify
from fairr_jax.errors import InputError
from fairr_jax.reasoning.deciding.replies import sentences_of_reply


def interview(decide: Callable[[str], Result]) -> Result:
    """`decide` is given the replies so far, as sentences. The end of the input ends it."""
    console = Console(stderr=True, soft_wrap=True, highlight=False)
    replies, asked, result = list[str](), set[str](), decide("")
    while each := next((f for f in result.open_questions if f.question not in asked), None):
        asked.add(each.question)
        hint = "yes, no" if each.no else "a number or a date"
        prompt = inert(each.question, "bold") + inert(f" ({hint}, don't know, or say more) ", "dim")
        console.print(prompt, end="")
        line = sys.stdin.readline()
        if not line or not sys.stdin.isatty():
            console.print()
        if not line:
            break
        if said := sentences_of_reply(each, line):
            try:
                result = decide("\n\n".join([*replies, *said]))
                replies += said
            except InputError as error:
                notify("warning", f"that reply was left out: {error}", "yellow")
    return result

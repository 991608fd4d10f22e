"""One object of a data file as a theory and its questions, whatever its fields are called."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from fairr_jax.documents.sentence import Sentence
from fairr_jax.documents.sentences import split_sentences
from fairr_jax.documents.source import tidy
from fairr_jax.errors import InputError, blaming
from fairr_jax.io.fields import Fields, check_distinct, plain_name
from fairr_jax.logic.theory import check_size, quote

_CHOICE = "(?:true|false|unknown|uncertain|yes|no|maybe)"
_CHOICES = rf"(?:true|yes)(?:(?:,? or |, | ?/ ?){_CHOICE}){{1,2}}"
_LEAD_IN = re.compile(
    r"[^.?]{0,80}\bis the following statement true\b[^?]{0,40}\? ?"
    rf"|(?:(?:question|answer):? |is (?:this|it|the following) )?{_CHOICES}(?: ?[:?.]| [-–—]) ?",
    re.IGNORECASE,
)
_TAG = re.compile(rf"(?<=[.?!]) \(?{_CHOICES}\??\)?$", re.IGNORECASE)
_OPTION = re.compile(r"\s*\(?([A-Z])[).:]\s*(.*)")
_LIST_AS_TEXT = re.compile(r"""\s*\[\s*["'].*["']\s*\]\s*""", re.DOTALL)

WrittenTheory = str | list[Any]
WrittenCase = str | Mapping[str, Any]


class Asked(NamedTuple):
    """`label` and `depth` are as the file has them, except that an option's letter is resolved."""

    key: str | None  # None where the file gives it none
    text: str
    label: Any
    label_field: str
    depth: Any
    value: Any = None
    follow_up: Any = None


def is_row(names: Collection[str], fields: Fields) -> bool:
    """Whether an object with these fields is about one theory, and no mere wrapping."""
    return "triples" in names or fields.offers("theory", names) or fields.offers("question", names)


def identifier_of(raw: Mapping[str, Any], fields: Fields) -> str | int | None:
    if "id" in fields.chosen and not fields.offers("id", raw):
        raise fields.lacking("id", raw)
    identifier = fields.get("id", raw)
    if not isinstance(identifier, str | int | None):
        raise InputError('the "id" must be text or a whole number')
    return None if identifier == "" else identifier


def written_theory(raw: Mapping[str, Any], fields: Fields) -> WrittenTheory:
    name = fields.name_of("theory", raw)
    if name is None:
        raise fields.lacking("theory", raw)
    theory = raw[name]
    if isinstance(theory, str) and _LIST_AS_TEXT.fullmatch(theory):  # as a table's cell holds one
        try:
            theory = json.loads(theory)
        except (ValueError, RecursionError):
            raise InputError(
                f"{quote(name)} holds a list that is not JSON; write it as JSON, or as plain text"
            ) from None
    if not isinstance(theory, str | list):
        raise InputError(f"{quote(name)} must be text or a list of sentences")
    return theory


def case_of(raw: Mapping[str, Any], fields: Fields) -> WrittenCase | None:
    """An empty case is a case too: nothing is known of it yet."""
    name = fields.name_of("case", raw)
    if name is None and "case" in fields.chosen:
        raise fields.lacking("case", raw)
    case = None if name is None else raw[name]
    if isinstance(case, list) and all(isinstance(each, str) for each in case):
        return "\n\n".join(case)
    if not isinstance(case, str | dict | None):
        raise InputError(
            f"{quote(str(name))} must be text or an object of fields; "
            f"if it only names the row, add --field id={name}"
        )
    return case


def sentences_of(theory: WrittenTheory) -> tuple[Sentence, ...]:
    if isinstance(theory, str) or not theory:
        with blaming("in the theory"):
            return tuple(split_sentences(theory if isinstance(theory, str) else ""))
    check_size(len(theory))
    sentences: list[Sentence] = []
    for number, item in enumerate(theory, 1):
        with blaming(f"in item {number} of the theory"):
            text = item.get("text") if isinstance(item, dict) else item
            if not isinstance(text, str) or not text.strip():
                raise InputError("expected a sentence")
            sentences += split_sentences(text)
    check_size(len(sentences))
    return tuple(sentences)


def has_keyed_questions(raw: Mapping[str, Any], fields: Fields) -> bool:
    return "triples" in raw or isinstance(fields.get("questions", raw), dict)


def questions_of(raw: Mapping[str, Any], fields: Fields) -> Iterator[Asked]:
    """The row's own question, or each of its `questions`."""
    name = fields.name_of("questions", raw)
    if name is None and "triples" not in raw:
        yield _asked(None, raw, fields)
        return
    group = raw.get(name or "")
    if not isinstance(group, dict | list):
        raise InputError(f"{quote(name or 'questions')} must be a JSON object or a list")
    for number, item in group.items() if isinstance(group, dict) else enumerate(group, 1):
        key = number if isinstance(number, str) else None
        with blaming(f"in question {quote(key) if key else number}"):
            if isinstance(item, str):
                item = {fields.chosen.get("question", "question"): item}
            if not isinstance(item, dict):
                raise InputError("expected a question")
            asked = _asked(key, item, fields, otherwise="text")
        yield asked


def _asked(key: str | None, raw: Mapping[str, Any], fields: Fields, otherwise: str = "") -> Asked:
    check_distinct(raw)
    name = fields.name_of("question", raw)
    if name is None and otherwise and "question" not in fields.chosen:
        name = next((each for each in raw if plain_name(each) == otherwise), None)
    if name is None:
        raise fields.lacking("question", raw)
    if not isinstance(raw[name], str):
        raise InputError(f"{quote(name)} must be text")
    label_field = fields.name_of("answer", raw)
    label = None if label_field is None else raw[label_field]
    if isinstance(options := fields.get("options", raw), list) and label not in (None, ""):
        label = _chosen(options, label)
    depth = fields.get("depth", raw)
    if depth is None and isinstance(raw.get("meta"), dict):  # where RuleTaker keeps it
        depth = fields.get("depth", raw["meta"])
    expected = fields.get("value", raw), fields.get("follow_up", raw)
    return Asked(key, _statement(raw[name]), label, plain_name(label_field or ""), depth, *expected)


def _statement(question: str) -> str:
    text = tidy(question)
    lead_in = _LEAD_IN.match(text)
    return _TAG.sub("", text[lead_in.end() :] if lead_in else text)


def _chosen(options: list[Any], answer: Any) -> Any:
    """The text of the option with this letter, or else the answer itself."""
    if str(answer).strip().isdecimal():  # a place among the options, from 0 or from 1
        return f"option {answer}"
    for letter, option in zip("ABCDEFGH", map(str, options), strict=False):
        labelled = _OPTION.fullmatch(option)
        if str(answer).strip().upper() == (labelled[1] if labelled else letter):
            return labelled[2] if labelled else option
    return answer

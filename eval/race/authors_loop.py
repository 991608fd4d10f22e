"""The authors' search on PyTorch and transformers: 32 padded questions in lockstep."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, AutoModelForTokenClassification, AutoTokenizer

from fairr_jax.io.json_files import read_json
from fairr_jax.language.claims import claim_of
from race.side import Answer, Problems

_LOCKSTEP = 32


@dataclass
class _Row:
    statement: str
    facts: list[str]
    rules: list[str]
    inferences: int = 0
    has_stopped: bool = False

    def answer(self) -> Answer:
        known, asked = {*map(claim_of, self.facts)}, claim_of(self.statement)
        answer = "True" if asked in known else "False" if asked.opposite() in known else "Unknown"
        return Answer(answer, self.inferences)

    def add(self, conclusion: str) -> None:
        claim = claim_of(conclusion)
        self.has_stopped |= not claim.words or claim in map(claim_of, self.facts)
        if not self.has_stopped:
            self.facts.append(conclusion)
            self.inferences += 1


class AuthorsLoop:
    def __init__(self, exported: Path, device: str, dtype: torch.dtype) -> None:
        def load(kind: Any, module: str) -> Any:
            return kind.from_pretrained(exported / module, dtype=dtype).to(device).eval()

        self._device = device
        self._rule_selector = load(AutoModelForTokenClassification, "rule_selector")
        self._fact_selector = load(AutoModelForTokenClassification, "fact_selector")
        self._composer = load(AutoModelForSeq2SeqLM, "composer")
        self._selector_tokens: Any = AutoTokenizer.from_pretrained(exported / "rule_selector")
        self._composer_tokens: Any = AutoTokenizer.from_pretrained(exported / "composer")
        self._longest = read_json(exported / "composer" / "fairr.json")["max_output"]

    def answer(self, problems: Problems) -> list[Answer]:
        rows = [
            _Row(statement, [*dict.fromkeys(theory.facts.values())], [*theory.rules.values()])
            for theory, statements in problems
            for statement in statements
        ]
        ruled = [row for row in rows if row.rules]
        for start in range(0, len(ruled), _LOCKSTEP):
            while self._round(ruled[start : start + _LOCKSTEP]):
                pass
        return [row.answer() for row in rows]

    def _round(self, rows: Sequence[_Row]) -> bool:
        """A row that has stopped goes on through the networks with its first rule."""
        texts = [(row.statement, " ".join(row.facts), *row.rules) for row in rows]
        rules = []
        for row, scores in zip(rows, self._score(self._rule_selector, texts), strict=True):
            row.has_stopped |= max(scores[2:]) <= scores[0]
            rules.append(row.rules[0 if row.has_stopped else scores[2:].index(max(scores[2:]))])
        if all(row.has_stopped for row in rows):
            return False
        texts = [(row.statement, rule, *row.facts) for row, rule in zip(rows, rules, strict=True)]
        steps = []
        for row, rule, scores in zip(
            rows, rules, self._score(self._fact_selector, texts), strict=True
        ):
            chosen = [fact for fact, score in zip(row.facts, scores[2:], strict=True) if score > 0]
            row.has_stopped |= not chosen
            steps.append(" ".join(chosen) + rule)
        for row, conclusion in zip(rows, self._compose(steps), strict=True):
            row.add(conclusion)
        return not all(row.has_stopped for row in rows)

    def _score(self, selector: Any, rows: Sequence[Sequence[str]]) -> list[list[float]]:
        """At the token before each text."""
        tokens = self._selector_tokens
        texts = ["<s>" + "</s>".join(row).lower() + "</s>" for row in rows]
        inputs = self._encode(tokens, texts)
        before = inputs["input_ids"] == tokens.eos_token_id
        before[:, 0] = True
        scores = selector(**inputs).logits[..., 0]
        return [row[places][:-1].tolist() for row, places in zip(scores, before, strict=True)]

    def _compose(self, steps: Sequence[str]) -> list[str]:
        """Empty where it refused, or never ended."""
        tokens = self._composer_tokens
        inputs = self._encode(tokens, [step.lower() + "</s>" for step in steps])
        written = self._composer.generate(**inputs, max_new_tokens=self._longest)
        texts = tokens.batch_decode(written, skip_special_tokens=True)
        ended = (written == tokens.eos_token_id).any(1).tolist()
        return [
            text.strip() if has_ended else "" for text, has_ended in zip(texts, ended, strict=True)
        ]

    def _encode(self, tokens: Any, texts: Sequence[str]) -> Any:
        options = {"add_special_tokens": False, "return_token_type_ids": False}
        return tokens(texts, padding=True, return_tensors="pt", **options).to(self._device)

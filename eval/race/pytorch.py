"""The authors' loop on PyTorch and transformers: 32 padded questions in lockstep."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer, T5ForConditionalGeneration, logging

from fairr_jax.language.claims import claim_of
from fairr_jax.modules.composer.protocol import ComposeQuery
from fairr_jax.modules.fact_selector.protocol import FactQuery
from fairr_jax.modules.rule_selector.protocol import RuleQuery
from fairr_jax.runtime.layout import IGNORED, Arrays
from race.side import MATRIX_SIZE, Problems, Setup

_LOCKSTEP = 32


@dataclass
class _Row:
    statement: str
    facts: tuple[str, ...]
    rules: tuple[str, ...]

    @property
    def answer(self) -> str:
        known, asked = {*map(claim_of, self.facts)}, claim_of(self.statement)
        return "True" if asked in known else "False" if asked.opposite() in known else "Unknown"


class _Selector(torch.nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(name, add_pooling_layer=False)
        self.dropout = torch.nn.Dropout(self.encoder.config.hidden_dropout_prob)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, 1)

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> Any:
        return self.head(self.dropout(self.encoder(ids, mask).last_hidden_state))[..., 0]


class PyTorch:
    def __init__(self, setup: Setup) -> None:
        logging.disable_progress_bar()
        logging.set_verbosity_error()  # it would list the unused masked-word head
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        torch.backends.cuda.matmul.allow_tf32 = True  # as JAX does on a GPU
        self.decisions = setup.decisions
        self.rule_selector = _Selector(setup.roberta).to(self.device).eval()
        self.fact_selector = _Selector(setup.roberta).to(self.device).eval()
        self.composer: Any = T5ForConditionalGeneration.from_pretrained(setup.t5)
        self.composer.to(self.device).eval()
        self.selector_tokens: Any = AutoTokenizer.from_pretrained(setup.roberta)
        self.composer_tokens: Any = AutoTokenizer.from_pretrained(setup.t5)
        self._matrix = torch.rand(MATRIX_SIZE, MATRIX_SIZE, device=self.device)

    @torch.inference_mode()
    def answer(self, problems: Problems, search: str) -> list[str]:
        rows = [
            _Row(statement, (*dict.fromkeys(theory.facts.values()),), (*theory.rules.values(),))
            for theory, statements in problems
            for statement in statements
        ]
        for start in range(0, len(rows), _LOCKSTEP):
            while self._round(rows[start : start + _LOCKSTEP]):
                pass
        return [row.answer for row in rows]

    def _round(self, rows: Sequence[_Row]) -> bool:
        """A row that has stopped goes on through the networks with its first rule."""
        self._score(self.rule_selector, [(r.statement, " ".join(r.facts), *r.rules) for r in rows])
        chosen = [self.decisions.rules(RuleQuery(r.statement, r.facts, r.rules)) for r in rows]
        if not any(chosen):
            return False
        asked = [
            FactQuery(row.statement, row.rules[rules[0] if rules else 0], row.facts)
            for row, rules in zip(rows, chosen, strict=True)
            if row.rules
        ]
        self._score(self.fact_selector, [(str(q.statement), q.rule, *q.facts) for q in asked])
        steps, conclusions = [], []
        for row, rules in zip(rows, chosen, strict=True):
            query = FactQuery(row.statement, row.rules[rules[0]] if rules else "", row.facts)
            premises = tuple(row.facts[n] for n in self.decisions.facts(query)) if rules else ()
            steps.append(" ".join(premises) + (query.rule or "".join(row.rules[:1])))
            if rules:
                conclusions.append(
                    str(self.decisions.conclusion(ComposeQuery(query.rule, premises)))
                )
                row.facts += (conclusions[-1],)
        self._compose(steps, conclusions)
        return True

    def _score(self, selector: _Selector, rows: Sequence[Sequence[str]]) -> None:
        texts = ["</s>".join(row).lower() for row in rows]
        inputs = self.selector_tokens(texts, padding=True, return_tensors="pt").to(self.device)
        selector(inputs["input_ids"], inputs["attention_mask"]).cpu()

    def _compose(self, steps: Sequence[str], conclusions: Sequence[str]) -> None:
        """Decodes as many tokens as the longest recorded conclusion has."""
        tokens = self.composer_tokens
        length = max(len(tokens(text.lower())["input_ids"]) for text in conclusions)
        inputs = tokens([step.lower() for step in steps], padding=True, return_tensors="pt")
        written = self.composer.generate(
            **inputs.to(self.device), min_new_tokens=length, max_new_tokens=length
        )
        tokens.batch_decode(written, skip_special_tokens=True)

    @torch.inference_mode()
    def roberta(self, batch: Arrays) -> np.ndarray:
        hidden = self.fact_selector.encoder(*self._tensors(batch, "ids", "mask")).last_hidden_state
        return np.asarray(hidden.cpu())

    @torch.inference_mode()
    def t5(self, batch: Arrays) -> np.ndarray:
        inputs = self._tensors(batch, "ids", "mask", "decoder_ids")
        return np.asarray(self.composer(*inputs, use_cache=False).logits.cpu())

    def multiply(self) -> None:
        (self._matrix @ self._matrix)[0, 0].item()

    def train(self, batch: Arrays) -> float:
        ids, mask, chosen = self._tensors(batch, "ids", "mask", "chosen")
        scores = self.rule_selector.train()(ids, mask).masked_fill(chosen == IGNORED, -1e9)
        loss = torch.nn.functional.cross_entropy(scores, chosen.argmax(1))
        self._optimizer.zero_grad()
        loss.backward()
        self._optimizer.step()
        self.rule_selector.eval()
        return float(loss.item())

    def compile_seconds(self) -> float:
        return 0.0

    @cached_property
    def _optimizer(self) -> torch.optim.Optimizer:
        return torch.optim.AdamW(
            self.rule_selector.parameters(), 1e-6, (0.9, 0.98), 1e-6, fused=True
        )

    def _tensors(self, batch: Arrays, *names: str) -> list[torch.Tensor]:
        return [torch.tensor(batch[name], dtype=torch.long, device=self.device) for name in names]

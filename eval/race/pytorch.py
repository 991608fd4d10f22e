"""PyTorch's side of the benchmark."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch
from transformers import (
    AutoModel,
    AutoModelForSequenceClassification,
    T5ForConditionalGeneration,
    logging,
)

from fairr_jax.entailment.protocol import FINDINGS, EntailmentQuery, Verdict
from fairr_jax.reading.reader.grammar import Draft
from fairr_jax.reading.reader.protocol import ReadQuery
from fairr_jax.reasoning.loading import load_layout
from fairr_jax.runtime.layout import IGNORED, Arrays, Layout, collate
from fairr_jax.runtime.model_folder import ENTAILMENT, load_config
from race.authors_loop import AuthorsLoop
from race.side import MATRIX_SIZE, Answer, Problems, Setup

_SENTENCES_AT_ONCE = 24
_PAIRS_AT_ONCE = 16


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
        self._setup, self._dtype = setup, getattr(torch, setup.precision)
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        self._loop = AuthorsLoop(setup.exported, self._device, self._dtype)
        self._layout: Any = load_layout(setup.reader, load_config(setup.reader, "reader"))
        self._matrix = torch.rand(MATRIX_SIZE, MATRIX_SIZE, device=self._device)

    @torch.inference_mode()
    def answer(self, problems: Problems, search: str) -> list[Answer]:
        return self._loop.answer(problems)

    @torch.inference_mode()
    def read(self, sentences: Sequence[str]) -> list[str]:
        queries = sorted(map(ReadQuery, sentences), key=self._layout.length)
        meanings: dict[ReadQuery, str] = {}
        for first in range(0, len(queries), _SENTENCES_AT_ONCE):
            batch = queries[first : first + _SENTENCES_AT_ONCE]
            meanings |= dict(zip(batch, self._generate(batch), strict=True))
        return [meanings[ReadQuery(sentence)] for sentence in sentences]

    def _generate(self, queries: Sequence[ReadQuery]) -> list[str]:
        """Held to the tokens that the reader was trained to choose among, by one addition."""
        layout, reader = self._layout, self._reader
        lexicons, length = [*map(layout.lexicon, queries)], layout.length(queries[-1])
        batch = collate(
            [layout.encode(q).arrays() for q in queries], {"ids": length}, layout.pad_id
        )
        bias = torch.full((len(queries), reader.config.vocab_size), -1e9, device=self._device)
        for row, lexicon in zip(bias, lexicons, strict=True):
            row[layout.candidates(lexicon).tolist()] = 0
        ids, mask = self._tensors(batch, "ids", "mask")
        written = reader.generate(
            ids,
            attention_mask=mask,
            max_new_tokens=32 + 2 * length,
            logits_processor=[lambda _, scores: scores + bias],
        )
        meanings = []
        for query, lexicon, tokens in zip(queries, lexicons, written.tolist(), strict=True):
            draft = Draft(lexicon)
            for token in tokens[1:]:
                if draft.has_ended or not draft.allows(token):
                    break
                draft.take(token)
            meaning = layout.meaning(query, lexicon, draft.spellings)
            meanings.append(meaning if draft.has_ended else "")
        return meanings

    @torch.inference_mode()
    def judge(self, queries: Sequence[EntailmentQuery]) -> list[Verdict]:
        """In the order given, with each batch padded to its longest."""
        layout, verdicts = self._pair_layout, []
        for first in range(0, len(queries), _PAIRS_AT_ONCE):
            rows = [layout.encode(q).arrays() for q in queries[first : first + _PAIRS_AT_ONCE]]
            batch = collate(rows, {"ids": max(len(row["ids"]) for row in rows)}, layout.pad_id)
            logits = self._classifier(*self._tensors(batch, "ids", "mask")).logits
            for chances in logits.float().softmax(1).cpu().numpy():
                verdicts.append(Verdict(FINDINGS[chances.argmax()], float(chances.max())))
        return verdicts

    @torch.inference_mode()
    def roberta(self, batch: Arrays) -> np.ndarray:
        hidden = self._roberta(*self._tensors(batch, "ids", "mask")).last_hidden_state
        return np.asarray(hidden.float().cpu())

    @torch.inference_mode()
    def t5(self, batch: Arrays) -> np.ndarray:
        inputs = self._tensors(batch, "ids", "mask", "decoder_ids")
        return np.asarray(self._t5(*inputs, use_cache=False).logits.float().cpu())

    def multiply(self) -> None:
        (self._matrix @ self._matrix)[0, 0].item()

    def train(self, batch: Arrays) -> float:
        ids, mask, chosen = self._tensors(batch, "ids", "mask", "chosen")
        selector, optimizer = self._training
        with torch.autocast(self._device, torch.bfloat16, self._dtype == torch.bfloat16):
            scores = selector(ids, mask).float().masked_fill(chosen == IGNORED, -1e9)
        loss = torch.nn.functional.cross_entropy(scores, chosen.argmax(1))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        return float(loss.item())

    def compile_seconds(self) -> float:
        return 0.0

    @cached_property
    def _reader(self) -> Any:
        return self._load(T5ForConditionalGeneration, self._setup.exported / "reader")

    @cached_property
    def _pair_layout(self) -> Layout:
        return load_layout(self._setup.selector, load_config(self._setup.selector, ENTAILMENT))

    @cached_property
    def _classifier(self) -> Any:
        return self._load(AutoModelForSequenceClassification, self._setup.exported / ENTAILMENT)

    @cached_property
    def _roberta(self) -> Any:
        return self._load(AutoModel, self._setup.roberta, add_pooling_layer=False)

    @cached_property
    def _t5(self) -> Any:
        return self._load(T5ForConditionalGeneration, self._setup.t5)

    @cached_property
    def _training(self) -> tuple[_Selector, torch.optim.Optimizer]:
        selector = _Selector(self._setup.roberta).to(self._device).train()
        return selector, torch.optim.AdamW(
            selector.parameters(), 1e-6, (0.9, 0.98), 1e-6, fused=True
        )

    def _load(self, kind: Any, name: object, **options: Any) -> Any:
        return kind.from_pretrained(name, dtype=self._dtype, **options).to(self._device).eval()

    def _tensors(self, batch: Arrays, *names: str) -> list[torch.Tensor]:
        return [torch.tensor(batch[name], dtype=torch.long, device=self._device) for name in names]

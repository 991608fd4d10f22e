"""python train/long_sentences.py --out FILE

Writes long sentences and their meanings for the `english` reader: generated ones, and the corpus's.
"""

from pathlib import Path
from random import Random
from typing import Annotated

import typer

from fairr_jax.cli.process import run_script
from fairr_jax.data.corpus import corpus
from fairr_jax.data.english.exercises import exercise_sentence, invented_class_sentence
from fairr_jax.data.english.reports import report_sentence
from fairr_jax.errors import InputError
from fairr_jax.io.writing import writing
from fairr_jax.reading.reader.protocol import ReaderExample, ReadQuery
from fairr_jax.reasoning.loading import load_layout
from fairr_jax.runtime.model_folder import READERS, load_config
from fairr_jax.training.config import load_train_config

_LONG = 17  # words


def write(out: Annotated[Path, typer.Option(metavar="FILE")], generated: int = 2400) -> None:
    """Less those that the reader could not write, or its largest shape not hold."""
    rng, folder = Random(0), READERS["english"]
    layout = load_layout(folder, load_config(folder, "reader"))
    longest_input, longest_target = load_train_config("english").of("reader").shapes[-1]
    pairs = [exercise_sentence(rng) for _ in range(generated // 2)]
    pairs += [report_sentence(rng) for _ in range(generated * 2 // 3)]
    pairs += [invented_class_sentence(rng) for _ in range(generated // 2)]
    pairs += [(p.sentence, p.meaning) for p in corpus() if len(p.sentence.split()) >= _LONG]
    with writing(out) as file:
        for sentence, meaning in pairs:
            try:
                arrays = layout.training_arrays(ReaderExample(ReadQuery(sentence), meaning), rng)
            except InputError:
                continue
            if len(arrays["ids"]) <= longest_input and len(arrays["target"]) <= longest_target:
                print(sentence, meaning, sep="\t", file=file)


if __name__ == "__main__":
    run_script(write)

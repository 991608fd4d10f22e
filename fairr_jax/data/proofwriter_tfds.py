"""ProofWriter V2020.12.3 for tensorflow-datasets, with no need of TensorFlow."""

import hashlib
import json
import logging
import os
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import tensorflow_datasets as tfds

from fairr_jax.data.files.records import Record, parse_record
from fairr_jax.data.files.stage_files import StageRows, stages_by_theory
from fairr_jax.errors import InputError

log = logging.getLogger(__name__)
URL = "https://aristo-data-public.s3.amazonaws.com/proofwriter/proofwriter-dataset-V2020.12.3.zip"
MD5 = "bf490364bca241bb5ff9f0ab0c78b71a"
SPLITS = ("train", "dev", "test")
FOLDERS = {
    **{f"D{depth}": f"depth-{depth}" for depth in (0, 1, 2, 3, 5)},
    "ParaRules": "NatLang",
    "birds-electricity": "birds-electricity",
}
CLOSED = "CWA-"  # before a name, for the closed-world half
VARIANTS = tuple(half + name for half in ("", CLOSED) for name in (*FOLDERS, "D0-D3"))
# Theories and questions in each split of the open-world half, from Table 5 of the FaiRR paper.
TABLE_5 = {
    "D0": {"train": (18889, 69906), "dev": (2700, 10070), "test": (5389, 20024)},
    "D1": {"train": (9008, 69616), "dev": (1318, 10188), "test": (2607, 20210)},
    "D2": {"train": (6330, 70076), "dev": (909, 10094), "test": (1794, 19840)},
    "D3": {"train": (4816, 69388), "dev": (719, 10302), "test": (1405, 20346)},
    "D5": {"train": (3322, 69810), "dev": (482, 10190), "test": (948, 20030)},
    "ParaRules": {"train": (1681, 28010), "dev": (240, 4004), "test": (482, 8008)},
}
_POOLED = ("D0", "D1", "D2")
_AUTHORS_SEED = 10
_Example = dict[str, str]


class Proofwriter(tfds.core.GeneratorBasedBuilder):
    """One example per theory. `record` and `stages` are JSON text, as proofs nest freely."""

    VERSION = tfds.core.Version("1.0.0")
    BUILDER_CONFIGS: ClassVar = [tfds.core.BuilderConfig(name=name) for name in VARIANTS]

    def __init__(
        self, *, archive: Path | None = None, is_stand_in: bool = False, **options: Any
    ) -> None:
        """`archive` is a local copy, to use in place of a download; a stand-in has another MD5."""
        super().__init__(**{"file_format": "array_record", **options})
        self.archive, self._is_stand_in = archive, is_stand_in

    def _info(self) -> tfds.core.DatasetInfo:
        return tfds.core.DatasetInfo(
            builder=self,
            description="Theories in English, with questions, answers and proofs.",
            features=tfds.features.FeaturesDict(
                {name: tfds.features.Text() for name in ("id", "record", "stages")}
            ),
            homepage="https://allenai.org/data/proofwriter",
            citation="Tafjord, Dalvi and Clark, ProofWriter, Findings of ACL-IJCNLP 2021",
            disable_shuffling=True,
        )

    def _split_generators(self, dl_manager: tfds.download.DownloadManager) -> dict[str, Any]:
        archive = Path(self.archive or dl_manager.download(URL))
        with archive.open("rb") as file:
            found = hashlib.file_digest(file, "md5").hexdigest()
        if found != MD5 and not self._is_stand_in:
            raise InputError(
                f"{archive}: not the ProofWriter archive: its MD5 is {found}, not {MD5}"
            )
        splits = ["test"] if self.builder_config.name.endswith("birds-electricity") else SPLITS
        return {split: self._generate_examples(archive, split) for split in splits}

    def _generate_examples(self, archive: Path, split: str) -> Iterator[tuple[int, _Example]]:
        variant = self.builder_config.name
        with zipfile.ZipFile(archive) as opened:
            if not variant.endswith("D0-D3"):
                yield from enumerate(_examples(opened, variant, split))
                return
            half = variant.removesuffix("D0-D3")
            sizes = {
                each: sum(1 for name in _POOLED for _ in _lines(opened, _member(half + name, each)))
                for each in SPLITS
            }
            pool = [each for name in _POOLED for each in _examples(opened, half + name, split)]
            sample = [pool[number] for number in sampled_fifth(split, sizes)]
            yield from enumerate([*sample, *_examples(opened, f"{half}D3", split)])


def sampled_fifth(split: str, sizes: Mapping[str, int] | None = None) -> list[int]:
    """The authors' choice among D0, D1 and D2: one generator draws for each split in turn.

    `sizes` has the theories of the three together in each split; by default, Table 5's.
    """
    rng, samples = Random(_AUTHORS_SEED), {}
    for each in SPLITS:
        count = sizes[each] if sizes else sum(TABLE_5[name][each][0] for name in _POOLED)
        samples[each] = rng.sample(range(count), count // 5)
    return samples[split]


def prepare(builder: Proofwriter) -> None:
    try:
        builder.download_and_prepare(
            download_config=tfds.download.DownloadConfig(try_download_gcs=False)
        )
    except (OSError, tfds.download.DownloadError) as error:
        hint = "" if builder.archive else "; give a local copy of the archive with --archive"
        name = f"proofwriter/{builder.builder_config.name}"
        raise InputError(f"{name} cannot be prepared: {error}{hint}") from None


def read_split(
    variant: str, split: str, archive: Path | None
) -> Iterator[tuple[Record, StageRows]]:
    """Prepares the dataset on first use, under TFDS_DATA_DIR or ~/tensorflow_datasets."""
    if variant not in VARIANTS:
        raise InputError(f"proofwriter/{variant}: no such dataset; use {', '.join(VARIANTS)}")
    builder = Proofwriter(config=variant, archive=archive, data_dir=os.environ.get("TFDS_DATA_DIR"))
    prepare(builder)
    if split not in builder.info.splits:
        raise InputError(f"proofwriter/{variant} has no {split} split")
    for example in builder.as_data_source(split):
        yield parse_record(json.loads(example["record"])), json.loads(example["stages"])


def _member(variant: str, split: str) -> str:
    half = "CWA" if variant.startswith(CLOSED) else "OWA"
    return f"{half}/{FOLDERS[variant.removeprefix(CLOSED)]}/meta-{split}.jsonl"


def _examples(archive: zipfile.ZipFile, variant: str, split: str) -> list[_Example]:
    stages = stages_by_theory(_rows(archive, _member(variant, f"stage-{split}")))
    member, examples, questions = _member(variant, split), [], 0
    for _, row in _rows(archive, member):
        own = json.dumps(stages.get(row["id"], []))
        examples.append({"id": row["id"], "record": json.dumps(row), "stages": own})
        questions += len(row["questions"])
    if not examples:
        raise InputError(f"the archive has no theories in {member}")
    if variant in TABLE_5 and (len(examples), questions) != TABLE_5[variant][split]:
        log.warning(
            "%s has %d theories and %d questions; the paper's Table 5 has %d and %d",
            *(member, len(examples), questions, *TABLE_5[variant][split]),
        )
    return examples


def _rows(archive: zipfile.ZipFile, member: str) -> Iterator[tuple[str, Any]]:
    return ((place, json.loads(line)) for place, line in _lines(archive, member))


def _lines(archive: zipfile.ZipFile, member: str) -> Iterator[tuple[str, bytes]]:
    for name in archive.namelist():
        if name.partition("/")[2] == member:
            with archive.open(name) as file:
                for number, line in enumerate(file, 1):
                    if line.strip():
                        yield f"{member}, line {number}", line

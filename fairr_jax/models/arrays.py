"""A flat table of named arrays, which is how parameters are stored."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import safetensors
import safetensors.numpy
from ml_dtypes import bfloat16

from fairr_jax.errors import InputError

Weights = dict[str, np.ndarray]
_FAULTS_SHOWN = 12


def as_parameters(arrays: Mapping[str, np.ndarray]) -> Weights:
    """In float32, but for a frozen network's matrices, which may be in bfloat16."""
    return {
        name: np.ascontiguousarray(array, None if array.dtype == bfloat16 else np.float32)
        for name, array in arrays.items()
    }


def fingerprint(arrays: Mapping[str, np.ndarray | list[np.ndarray]]) -> str:
    """A stack has the same one whole and as a list of its layers."""
    digest = hashlib.sha256()
    for _, array in sorted(arrays.items()):
        digest.update(np.asarray(array).tobytes())
    return digest.hexdigest()


def read_safetensors(path: Path) -> Weights:
    try:
        return safetensors.numpy.load_file(path)
    except (OSError, TypeError, safetensors.SafetensorError) as error:
        raise InputError(f"{path}: cannot read the weights: {error}") from None


def check_fit(
    wanted: Mapping[str, Sequence[int]], arrays: Mapping[str, np.ndarray], source: str
) -> None:
    """Reports the misfits together."""
    faults = [f"{name} is missing" for name in wanted if name not in arrays]
    for name, array in arrays.items():
        if name not in wanted:
            faults.append(f"{name} is unexpected")
        elif array.shape != tuple(wanted[name]):
            faults.append(f"{name} has shape {array.shape}, not {tuple(wanted[name])}")
    if len(faults) > _FAULTS_SHOWN:
        faults[_FAULTS_SHOWN:] = [f"and {len(faults) - _FAULTS_SHOWN} more"]
    if faults:
        raise InputError(f"{source}: the weights do not fit the network: {'; '.join(faults)}")

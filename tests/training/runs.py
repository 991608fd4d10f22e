"""Reading what a run left."""

import json

import numpy as np

from fairr_jax.runtime.model_folder import load_weights


def read(path):
    return json.loads(path.read_text())


def finished(process, status=0):
    _, errors = process.communicate()
    assert process.returncode == status, errors
    return errors


def largest_difference(part, other):
    (_, ours), (_, theirs) = load_weights(part), load_weights(other)
    return max(np.abs(ours[name] - theirs[name]).max() for name in ours)

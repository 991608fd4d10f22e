"""Several processes working as one, as on the hosts of a TPU pod.

A process is alone unless the environment says otherwise:

- FAIRR_COORDINATOR=auto lets JAX find the other hosts, on Cloud TPU or under Slurm or Open MPI.
- FAIRR_COORDINATOR=address:port, with FAIRR_HOSTS and FAIRR_HOST, names them outright.
"""

import functools
import json
import os
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import jax
import numpy as np
from jax.experimental import multihost_utils

from fairr_jax.errors import InputError
from fairr_jax.io.keeping import usual_cache
from fairr_jax.runtime.kept_programs import trusted_jax_cache

_ITEMS_PER_EXCHANGE = 64


class Host(NamedTuple):
    index: int  # type: ignore[assignment]
    count: int  # type: ignore[assignment]


@functools.cache
def join() -> Host:
    """Meets the other hosts, if any. The first call must come before JAX touches a device."""
    trusted_jax_cache()
    coordinator = os.environ.get("FAIRR_COORDINATOR")
    if not coordinator:
        return Host(0, 1)
    # Training handles SIGTERM itself, in the same way for one host as for many.
    jax.config.update("jax_enable_preemption_service", False)
    # Only the first host writes to the cache, so in the hosts' own folders it alone would find a
    # program, and the others could wait for it to compile with them.
    if jax.config.values["jax_compilation_cache_dir"] == str(usual_cache()):
        jax.config.update("jax_enable_compilation_cache", False)
    if coordinator == "auto":
        jax.distributed.initialize()
    else:
        host = _named_host()
        jax.distributed.initialize(
            coordinator, host.count, host.index, cluster_detection_method="deactivate"
        )
    return Host(jax.process_index(), jax.process_count())


def gather(value: Any) -> list[Any]:
    """Every host's value, in host order. All hosts must call it, with what JSON can hold."""
    if join().count == 1:
        return [json.loads(json.dumps(value))]
    encoded = np.frombuffer(json.dumps(value).encode(), np.uint8)
    sizes = multihost_utils.process_allgather(np.int32(encoded.size))
    rows = multihost_utils.process_allgather(np.pad(encoded, (0, sizes.max() - encoded.size)))
    return [json.loads(row[:size].tobytes()) for row, size in zip(rows, sizes, strict=True)]


def interleave(own: Iterator[Any]) -> Iterator[Any]:
    """Items that were dealt to the hosts in turn, back in their order, on every host.

    An `InputError` on one host is raised on all, so that none is left waiting.
    """
    if join().count == 1:
        yield from own
        return
    while True:
        try:
            items, fault = list(islice(own, _ITEMS_PER_EXCHANGE)), None
        except InputError as error:
            items, fault = [], str(error)
        shares, faults = zip(*gather([items, fault]), strict=True)
        if fault := next(filter(None, faults), None):
            raise InputError(fault)
        if not shares[0]:
            return
        for turn in range(len(shares[0])):
            yield from (share[turn] for share in shares if turn < len(share))


def _named_host() -> Host:
    index, count = os.environ.get("FAIRR_HOST", ""), os.environ.get("FAIRR_HOSTS", "")
    if not (index.isdecimal() and count.isdecimal() and int(index) < int(count)):
        raise InputError(
            "FAIRR_COORDINATOR needs FAIRR_HOSTS (how many processes there are) and FAIRR_HOST "
            f"(this one's number, from 0), but they are {count!r} and {index!r}."
        )
    return Host(int(index), int(count))

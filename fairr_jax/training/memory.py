"""A step on a CPU takes a gigabyte of scratch memory, and fresh pages cost a third of its time."""

import ctypes
import platform

import jax

_TRIM_THRESHOLD, _MOST_MAPPINGS = -1, -4  # as malloc.h numbers them
_NEVER = -1


def reuse_memory() -> None:
    """Has the process keep what it frees. It must come before JAX touches a device."""
    if platform.libc_ver()[0] == "glibc":
        # Only the main thread's heap holds blocks that large, so the steps must run there.
        jax.config.update("jax_cpu_enable_async_dispatch", False)
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_MOST_MAPPINGS, 0)
        mallopt(_TRIM_THRESHOLD, _NEVER)

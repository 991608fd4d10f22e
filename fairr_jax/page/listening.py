"""The page's port. It needs no JAX, so a busy port is refused before the model loads."""

import os
import socket

from fairr_jax.errors import InputError

LOOPBACK = "127.0.0.1"


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(f"cannot use port {port}: {reason}; choose another with --port") from None

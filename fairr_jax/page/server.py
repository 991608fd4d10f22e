"""The page's web application, for one user on one machine."""

import logging
import os
import socket
import threading
from typing import TYPE_CHECKING, Any

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from fairr_jax.display.escapes import printable
from fairr_jax.errors import InputError
from fairr_jax.io.json_files import parse_json
from fairr_jax.page import answers

if TYPE_CHECKING:
    from fairr_jax.reasoning.reasoner import Reasoner

LOOPBACK = "127.0.0.1"
MAX_REQUEST_BYTES = 200_000
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _question() -> tuple[str, str]:
    # Another site's page cannot send this type without asking first, and it gets no leave.
    if not request.is_json:
        abort(415, "send application/json")
    match parse_json(request.get_data(as_text=True), "the request"):
        case {"theory": str(theory), "statement": str(statement)}:
            return theory, statement
    raise InputError('the request needs a "theory" and a "statement"')


def create_app(reasoner: "Reasoner", theory: str, statement: str) -> Flask:
    app = Flask(__name__)
    # Checking the host keeps out a site whose name has been pointed at this machine.
    app.config.update(TRUSTED_HOSTS=[LOOPBACK, "localhost"], MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
    one_at_a_time = threading.Lock()  # the networks keep caches

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/start")
    def start() -> dict[str, str]:
        return {"theory": theory, "statement": statement}

    @app.post("/<any(prove, why):action>")
    def ask(action: str) -> dict[str, Any]:
        question = _question()
        with one_at_a_time:
            return (answers.answer if action == "prove" else answers.why)(reasoner, *question)

    @app.errorhandler(InputError)
    def bad_input(error: InputError) -> tuple[dict[str, str], int]:
        return {"error": printable(str(error))}, 400

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[dict[str, str | None], int]:
        too_large = f"the request is over the limit of {MAX_REQUEST_BYTES:,} bytes"
        return {"error": too_large if error.code == 413 else error.description}, error.code or 500

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return app


def listen(port: int) -> socket.socket:
    """Apart from `serving`, so that a busy port is refused before the model loads."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(f"cannot use port {port}: {reason}; choose another with --port") from None


def serving(app: Flask, listener: socket.socket) -> BaseWSGIServer:
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    return make_server(
        LOOPBACK, listener.getsockname()[1], app, threaded=True, fd=listener.fileno()
    )

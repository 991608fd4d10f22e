"""The page's web application, for one user on one machine."""

import logging
import socket
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from fairr_jax.data.files.question_file import parse_expectations, read_questions
from fairr_jax.display.escapes import printable
from fairr_jax.errors import InputError
from fairr_jax.io.json_files import parse_json
from fairr_jax.page.abandoning import Abandoned, has_hung_up
from fairr_jax.page.answers import Json, TheoryView
from fairr_jax.page.drafts import DraftFile, fingerprint
from fairr_jax.page.listening import LOOPBACK
from fairr_jax.page.opening import editable_text, read_source, read_upload
from fairr_jax.page.workbench import Workbench
from fairr_jax.reasoning.reasoner import Reasoner

MAX_REQUEST_BYTES = 200_000
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@dataclass(frozen=True)
class Start:
    """What the page holds before any edit."""

    theory: str
    reader: str
    logic: str = "forward"
    statement: str = ""
    questions: list[dict[str, Any]] = field(default_factory=list)
    is_default_logic: bool = False  # nobody asked for it, so a draft's own logic comes first


def _body(content_type: str) -> bytes:
    # Another site's page cannot send these types without asking first, and it gets no leave.
    if request.mimetype != content_type:
        abort(415, f"send {content_type}")
    return request.get_data()


def _fields() -> Json:
    fields = parse_json(_body("application/json").decode(errors="replace"), "the request")
    if not isinstance(fields, dict):
        raise InputError("the request must be a JSON object")
    return fields


def _field(fields: Json, name: str, kind: type = str) -> Any:
    if not isinstance(fields.get(name), kind):
        raise InputError(f'the request needs "{name}", as {"text" if kind is str else "a list"}')
    return fields[name]


def _upload() -> tuple[str, bytes]:
    return request.args.get("name", "the file"), _body("application/octet-stream")


def create_app(bench: Workbench, start: Start, draft: DraftFile, name: str = "") -> Flask:
    """`name` is that of the theory's file."""
    app = Flask(__name__)
    # Checking the host keeps out a site whose name has been pointed at this machine.
    app.config.update(TRUSTED_HOSTS=[LOOPBACK, "localhost"], MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)

    def turn(reader: str) -> AbstractContextManager[Reasoner]:
        connection = request.environ.get("werkzeug.socket")
        return bench.turn(reader, lambda: connection is not None and has_hung_up(connection))

    @contextmanager
    def viewing(fields: Json) -> Iterator[TheoryView]:
        fields = {"reader": start.reader, "logic": start.logic} | fields
        text, options = _field(fields, "theory"), {"logic": _field(fields, "logic")}
        with turn(_field(fields, "reader")) as reasoner:
            yield TheoryView(reasoner, text, {**bench.options, **options})

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/start")
    def begin() -> Json:
        values = asdict(start)
        return {
            "defaults": ["logic"] if values.pop("is_default_logic") else [],
            "values": values,
            "fingerprints": {key: fingerprint(value) for key, value in values.items()},
            "name": name,
            "readers": list(bench.readers),
            "draft": draft.read(),
            "draft_name": draft.path.stem,
            "draft_in_browser": draft.is_also_in_browser,
        }

    @app.post("/draft/<owner>")
    def keep(owner: str) -> Json:
        if owner != draft.path.stem:  # a tab that was left open on this port
            abort(409, "the server now has another theory; reload the page")
        draft.write(_fields())
        return {}

    @app.post("/<any(read, contradictions):action>")
    def study(action: str) -> Json:
        with viewing(_fields()) as view:
            return view.read() if action == "read" else view.contradictions()

    @app.post("/<any(prove, why):action>")
    def ask(action: str) -> Json:
        statement = _field(fields := _fields(), "statement")
        with viewing(fields) as view:
            return view.answer(statement) if action == "prove" else view.why(statement)

    @app.post("/test")
    def test() -> Json:
        expectations = parse_expectations(_field(fields := _fields(), "questions", list))
        with viewing(fields) as view:
            return view.test(expectations)

    @app.post("/open/theory")
    def open_theory() -> Json:
        source = read_upload(read_source, *_upload())
        with turn(request.args.get("reader", start.reader)) as reasoner:
            return {"theory": editable_text(source, reasoner)}

    @app.post("/open/questions")
    def open_questions() -> Json:
        listed = read_upload(read_questions, *_upload())
        return listed.model_dump(exclude_none=True, exclude={"version"})

    @app.errorhandler(Abandoned)
    def abandoned(error: Abandoned) -> tuple[dict[str, str], int]:
        return {"error": "the request was abandoned"}, 409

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


def serving(app: Flask, listener: socket.socket) -> BaseWSGIServer:
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    return make_server(
        LOOPBACK, listener.getsockname()[1], app, threaded=True, fd=listener.fileno()
    )

"""The page's web application, for one user on one machine."""

import logging
import mimetypes
import re
import socket
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any

from flask import Flask, Response, abort, g, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from fairr_jax.answers.result import FollowUp
from fairr_jax.data.files.question_file import parse_expectations, read_questions
from fairr_jax.display.escapes import printable
from fairr_jax.documents.kept_file import Ruling
from fairr_jax.errors import InputError, Unreachable
from fairr_jax.page import bodies
from fairr_jax.page.abandoning import Abandoned, has_hung_up
from fairr_jax.page.answers import TheoryView
from fairr_jax.page.drafts import Conflict, DraftFile, fingerprint
from fairr_jax.page.files import TextFile, WatchedFile
from fairr_jax.page.kept import Keeping, KeptBeside, KeptInMemory
from fairr_jax.page.listening import LOOPBACK
from fairr_jax.page.opening import editable_text, read_source, read_upload
from fairr_jax.page.proofs import Json
from fairr_jax.page.table import Upload
from fairr_jax.page.workbench import Workbench
from fairr_jax.reasoning.deciding.replies import sentences_of_reply
from fairr_jax.reasoning.reasoner import Reasoner

MAX_REQUEST_BYTES = 200_000
_LARGER_REQUESTS = {
    "keep": 2_000_000,
    "save": 2_000_000,
    "table": 10_000_000,
}  # by the route's name
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# Windows' registry may have other types, and with those a browser runs no script.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
}
_ADVICE = {
    r"add --reader (\w+)$": r'choose "\1" as the reader',
    r"a data file, for `fairr .*`$": "data, not a policy; a table of cases goes in with Table",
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


def create_app(
    bench: Workbench, start: Start, draft: DraftFile, files: Mapping[str, WatchedFile]
) -> Flask:
    """`files` may have the "theory" and the "questions"."""
    app = Flask(__name__)
    _guard(app, owner=draft.path.stem)
    own = KeptBeside(files["theory"].path) if "theory" in files else KeptInMemory()
    others: dict[str, Keeping] = {"": own}

    def keeping(opened: str) -> Keeping:
        return others.setdefault(opened, KeptInMemory())

    def turn(reader: str) -> AbstractContextManager[Reasoner]:
        connection = request.environ.get("werkzeug.socket")
        return bench.turn(reader, lambda: connection is not None and has_hung_up(connection))

    @contextmanager
    def viewing(fields: Json) -> Iterator[TheoryView]:
        asked = bodies.Theory.parse({"reader": start.reader, "logic": start.logic} | fields)
        options = {**bench.options, "logic": asked.logic}
        with turn(asked.reader) as reasoner:
            try:
                yield TheoryView(reasoner, asked.theory, options, keeping(asked.opened))
            except Unreachable as error:
                bench.progress.failed(error)
                raise
            finally:
                g.failure = bench.progress.failure

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/start")
    def begin() -> Json:
        values = asdict(start) | {"opened": "", "shelf": []}
        values |= {part: file.now().get("value", values[part]) for part, file in files.items()}
        return {
            "defaults": ["logic"] if values.pop("is_default_logic") else [],
            "values": values,
            "fingerprints": {key: fingerprint(value) for key, value in values.items()},
            "names": {part: file.path.name for part, file in files.items()},
            "saves": isinstance(files.get("theory"), TextFile),
            "readers": list(bench.readers),
            "logics": bench.logics(),
            "kept": own.stamp(),
            "draft": draft.read(),
            "draft_name": draft.path.stem,
            "draft_in_browser": draft.is_also_in_browser,
        }

    @app.post("/now/<owner>")
    def now(owner: str) -> Json:
        """What has changed, of the files and the draft that the page knows."""
        known, stored = bodies.Known.parse(bodies.fields()), draft.read()
        present = {part: file.now() for part, file in files.items()}
        return {
            "files": {p: f for p, f in present.items() if f["fingerprint"] != known.files.get(p)},
            "draft": stored if stored and stored["saved"] != known.draft else None,
            "kept": own.stamp(),
            "progress": bench.progress.step,
        }

    @app.post("/draft/<owner>")
    def keep(owner: str) -> Json:
        fields = bodies.fields()
        over = fields.pop("over", None)
        draft.replace(fields, over)
        return {}

    @app.post("/save/<owner>")
    def save(owner: str) -> Json:
        if not isinstance(file := files.get("theory"), TextFile):
            raise InputError("the page was not started on a text file")
        saving = bodies.Saving.parse(bodies.fields())
        return {"file": file.save(saving.theory, saving.over)}

    @app.post("/<any(rule, forget):action>/<owner>")
    def rule(action: str, owner: str) -> Json:
        said = bodies.Ruled.parse(bodies.fields())
        kept, ruling = keeping(said.opened), Ruling(said.sentences, said.condition, said.finding)
        (kept.add if action == "rule" else kept.remove)(ruling)
        return {"kept": own.stamp()}

    @app.post("/<any(read, contradictions, holes):action>")
    def study(action: str) -> Json:
        with viewing(bodies.fields()) as view:
            reply: Json = getattr(view, action)()
        return reply | {"failure": g.failure}

    @app.post("/<any(prove, why):action>")
    def ask(action: str) -> Json:
        asked = bodies.Question.parse(fields := bodies.fields())
        with viewing(fields) as view:
            if action == "why":
                reply = view.why(asked.statement)
            elif asked.case is None:
                reply = view.answer(asked.statement)
            else:
                reply = view.decision(asked.statement, asked.case)
        return reply | {"failure": g.failure}

    @app.post("/table")
    def table() -> Json:
        asked = bodies.Table.parse(fields := bodies.fields())
        upload, facts = Upload(asked.name, asked.content, asked.sheet), asked.case or ""
        with viewing(fields) as view:
            reply = view.table(asked.statement, facts, upload, asked.columns, bench.progress)
        return reply | {"failure": g.failure}

    @app.post("/test")
    def test() -> Json:
        expectations = parse_expectations(bodies.Listed.parse(fields := bodies.fields()).questions)
        with viewing(fields) as view:
            reply = view.test(expectations)
        return reply | {"failure": g.failure}

    @app.post("/retry")
    def retry() -> Json:
        bodies.fields()
        bench.progress.forget_failures()
        return {}

    @app.post("/reply")
    def reply() -> Json:
        said = bodies.Reply.parse(bodies.fields())
        asked = FollowUp(said.question, said.yes, said.no)
        return {"sentences": sentences_of_reply(asked, said.reply)}

    @app.post("/open/theory")
    def open_theory() -> Json:
        source = read_upload(read_source, *bodies.upload())
        with turn(request.args.get("reader", start.reader)) as reasoner:
            return {"theory": editable_text(source, reasoner)}

    @app.post("/open/questions")
    def open_questions() -> Json:
        listed = read_upload(read_questions, *bodies.upload())
        return listed.model_dump(exclude_none=True, exclude={"version"})

    return app


def _guard(app: Flask, owner: str) -> None:
    # Checking the host keeps out a site whose name has been pointed at this machine.
    app.config.update(TRUSTED_HOSTS=[LOOPBACK, "localhost"])
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)

    @app.before_request
    def admit() -> None:
        request.max_content_length = _LARGER_REQUESTS.get(request.endpoint or "", MAX_REQUEST_BYTES)
        if (request.view_args or {}).get("owner", owner) != owner:  # a tab left open on this port
            abort(409, "the server now has another theory; reload the page")

    @app.errorhandler(Abandoned)
    def abandoned(error: Abandoned) -> tuple[Json, int]:
        return {"error": "the request was abandoned"}, 409

    @app.errorhandler(Conflict)
    def conflict(error: Conflict) -> tuple[Json, int]:
        return {"error": str(error), **error.present}, 409

    @app.errorhandler(InputError)
    def bad_input(error: InputError) -> tuple[Json, int]:
        message = printable(str(error))
        for for_commands, for_the_page in _ADVICE.items():
            message = re.sub(for_commands, for_the_page, message)
        return {"error": message, "failure": g.get("failure")}, 400

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[Json, int]:
        too_large = f"the request is over the limit of {request.max_content_length or 0:,} bytes"
        return {"error": too_large if error.code == 413 else error.description}, error.code or 500

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


def serving(app: Flask, listener: socket.socket) -> BaseWSGIServer:
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    return make_server(
        LOOPBACK, listener.getsockname()[1], app, threaded=True, fd=listener.fileno()
    )

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.llm.mock_model import MockModel, completion


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server.model
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        model.requests.append(request)
        mishap = model.mishaps.pop(0) if model.mishaps else None
        if mishap == "silence":
            self.rfile.read(1)  # until the client hangs up
            return
        status, body = mishap or (200, completion(json.dumps(model.reply(request))))
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body.encode())))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def model(monkeypatch, tmp_path):
    """A mock on loopback, to which the `openai` client is pointed, and an empty cache."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.model = MockModel()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "none")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("FAIRR_CACHE_DIR", str(tmp_path / "cache"))
        yield server.model
        server.shutdown()

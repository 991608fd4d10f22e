import shutil
import threading
from contextlib import ExitStack, contextmanager

import pytest

from fairr_jax.page.drafts import DraftFile
from fairr_jax.page.files import TextFile
from fairr_jax.page.listening import listen
from fairr_jax.page.server import Start, create_app, serving
from fairr_jax.page.workbench import Workbench
from fairr_jax.reasoning.reasoner import Reasoner

THEORY = "# 🐦 Colours\nAnn is red. Bob is blue.\nRed things\nare big.\n"
# Playwright's own waiting looks only twice a second.
AT_REST = """() => new Promise((done, fail) => {
  setInterval(() => document.body.ariaBusy === "false" && done(), 20);
  setTimeout(() => fail(new Error("the page never came to rest")), 120_000);
})"""


class Gullible:
    """A reader that takes every sentence to say the same."""

    def read(self, queries):
        return ["Ann: is big" for _ in queries]


@pytest.fixture
def policy(tmp_path):
    """The file that the page is started on."""
    return tmp_path / "rules.md"


@pytest.fixture
def make_app(reasoner, tmp_path, policy):
    def make(
        theory=THEORY,
        statement="Is Ann big?",
        readers=(),
        start=(),
        draft=DraftFile,
        selector=None,
        **options,
    ):
        policy.write_bytes(theory.encode())
        own = Reasoner(*reasoner._modules, entailment_selector=selector)
        bench = Workbench(own, {"small": None, "other": Gullible(), **dict(readers)}, options)
        start = Start(theory, "small", statement=statement, **dict(start))
        files = {"theory": TextFile(policy)}
        return create_app(bench, start, draft(tmp_path / "draft.json"), files)

    return make


@pytest.fixture(scope="package")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on the PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="package")
def tab(browser):
    """One for all tests, as a new one is slow. Each server's port has its own storage."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(120_000)
    return context.new_page()


@contextmanager
def running(app):
    with listen(0) as listener:
        server = serving(app, listener)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.port}/"
        server.shutdown()


class Workplace:
    """The page as a user drives it. Each action waits until the page is at rest."""

    def __init__(self, page):
        self.page = page

    def __getattr__(self, name):
        return getattr(self.page, name)

    def rest(self):
        self.page.evaluate(AT_REST)

    def press(self, selector):
        self.page.click(selector)
        self.rest()

    def press_key(self, selector):
        self.page.press(selector, "Enter")
        self.rest()

    def write(self, theory):
        self.page.fill("#theory", theory)
        self.rest()

    def ask(self, statement):
        self.page.fill("#statement", statement)
        self.page.press("#statement", "Enter")
        self.rest()

    def choose(self, selector, option):
        self.page.select_option(selector, option)
        self.rest()

    def kept(self, words):
        """Waits until the server has a draft with these words."""
        return self.page.expect_response(
            lambda reply: "/draft/" in reply.url and reply.ok and words in reply.request.post_data
        )

    def told(self, words):
        self.page.wait_for_selector(f"#notice:has-text('{words}')")
        self.rest()

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def open(self, what, path):
        with self.page.expect_response("**/open/**"):
            self.page.set_input_files(f"#{what}-file", path)
        self.told(path.name)

    def save(self, selector, folder):
        with self.page.expect_download() as download:
            self.page.click(selector)
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path


@pytest.fixture
def visit(tab, make_app):
    """Starts a server on a new port. Checks that nothing outside was asked for, and that no script
    failed or spoke.
    """
    addresses, requested, faults = [], [], []
    listeners = {
        "request": lambda request: requested.append(request.url),
        "pageerror": lambda error: faults.append(error),
        "dialog": lambda dialog: (faults.append(dialog.message), dialog.dismiss()),
    }
    with ExitStack() as stack:
        for event, listener in listeners.items():
            tab.on(event, listener)
            stack.callback(tab.remove_listener, event, listener)

        def start(*arguments, size=(1280, 720), **options):
            if addresses:
                tab.goto("about:blank")  # as if the earlier server had stopped
            addresses.append(stack.enter_context(running(make_app(*arguments, **options))))
            tab.set_viewport_size({"width": size[0], "height": size[1]})
            tab.goto(addresses[-1])
            (page := Workplace(tab)).rest()
            return page

        yield start
        if addresses:
            tab.unroute_all()
            tab.goto(f"{addresses[-1]}static/icon.svg")
            tab.evaluate("localStorage.clear()")  # a port may come round again
    assert not faults
    assert all(url.removeprefix("blob:").startswith(tuple(addresses)) for url in requested)

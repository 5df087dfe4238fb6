"""A page in headless Chromium that records what it asks for and what goes wrong. It reaches only loopback."""

import shutil
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # These two also stop what no route sees: web sockets, preconnects and Chromium's own traffic.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]


@dataclass
class Tab:
    page: Any  # Playwright's
    requests: list[str] = field(default_factory=list)  # every address asked for, web sockets included
    outside: list[str] = field(default_factory=list)  # those that were about to leave, and were aborted
    errors: list[str] = field(default_factory=list)  # uncaught, or logged as errors; a blocked request is one
    dialogs: list[str] = field(default_factory=list)  # the messages of alert() and its like

    def open(self, path):
        """Show a file, and forget what earlier pages did."""
        for record in (self.requests, self.outside, self.errors, self.dialogs):
            record.clear()
        self.page.goto(path.resolve().as_uri())
        return self.page


def is_outside(url):
    return urlsplit(url).hostname not in (None, "localhost", "127.0.0.1")


@contextmanager
def chromium(width=1200, height=900):
    """Yield a `Tab` of the Chromium on PATH, with a new empty profile. Skip the test if there is none.

    Playwright allows one of these at a time in a thread, so a fixture that holds it has module scope at most.
    """
    program = next(filter(None, map(shutil.which, _NAMES)), None)
    if program is None:
        pytest.skip(f"No browser to test pages in: none of {', '.join(_NAMES)} is on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, headless=True, args=_QUIET)
        try:
            context = browser.new_context(
                viewport={"width": width, "height": height}, service_workers="block"
            )
            tab = Tab(context.new_page())
            context.route(is_outside, lambda route: (tab.outside.append(route.request.url), route.abort()))
            context.on("request", lambda request: tab.requests.append(request.url))
            tab.page.on("websocket", lambda socket: tab.requests.append(socket.url))
            tab.page.on("pageerror", lambda error: tab.errors.append(str(error)))
            tab.page.on("console", lambda said: said.type == "error" and tab.errors.append(said.text))
            tab.page.on("dialog", lambda dialog: (tab.dialogs.append(dialog.message), dialog.dismiss()))
            yield tab
        finally:
            browser.close()

"""Drives the proof explorer in headless Chromium, against servers that the tests start.

Needs Chromium on PATH (Debian: `apt-get install chromium`), `pip install pytest playwright`, and the
`rte` command: the one that RTE_BIN names, or else the one on PATH. Playwright's own browsers are not
used. Run with `RTE_BIN=target/debug/rte pytest tests/browser`.
"""

import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from explorer import Explorer, Server, serve
from playwright.sync_api import Browser, sync_playwright


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "Chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def database(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A new rule database, so that the user's own rules change nothing."""
    return tmp_path_factory.mktemp("rte") / "rules.db"


@pytest.fixture(scope="session")
def server(database: Path) -> Iterator[Server]:
    with serve(database) as running:
        yield running


@pytest.fixture
def blank(browser: Browser) -> Iterator[Explorer]:
    """An empty tab. Whatever a test does in it must cause no error and no outside request."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        explorer = Explorer(context.new_page())
        yield explorer
        assert explorer.problems == []


@pytest.fixture
def explorer(blank: Explorer, server: Server) -> Explorer:
    blank.open(server)
    return blank

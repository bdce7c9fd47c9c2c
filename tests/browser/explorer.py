"""A running server, and the page as a user sees it."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import ConsoleMessage, Locator, Page, Request, expect

expect.set_options(timeout=30_000)


@dataclass
class Server:
    url: str
    process: subprocess.Popen[str]


@contextmanager
def serve(database: Path, token: str | None = None) -> Iterator[Server]:
    environment = {name: value for name, value in os.environ.items() if name != "RTE_TOKEN"}
    if token:
        environment["RTE_TOKEN"] = token
    command = [os.environ.get("RTE_BIN", "rte"), "serve", "--port", "0", "--format", "jsonl"]
    command += ["--db", str(database)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            announcement = process.stdout.readline()
            assert announcement, "rte serve did not start"
            yield Server(json.loads(announcement)["url"], process)
        finally:
            process.kill()


class Explorer:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.origin = ""
        self.problems: list[str] = []
        # Chromium logs every failed request, also those that a test brings about.
        self.expects_failed_requests = False
        self.claims = page.get_by_role("tab")
        self.proof = page.get_by_role("tabpanel")
        self.evidence = page.get_by_role("region", name="Evidence in the document").locator("mark")
        self.forest = page.get_by_role("listbox", name="Compact forest")
        self.error = page.get_by_role("alert").filter(visible=True)
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._logged)
        page.on("request", self._requested)

    def _logged(self, message: ConsoleMessage) -> None:
        expected = self.expects_failed_requests and "Failed to load resource" in message.text
        if message.type in ("error", "warning") and not expected:
            self.problems.append(message.text)

    def _requested(self, request: Request) -> None:
        if not request.url.startswith(self.origin):
            self.problems.append(f"outside request: {request.url}")

    def open(self, server: Server) -> None:
        self.origin = f"{server.url}/"
        self.page.goto(self.origin)

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name)

    def check(self, text: str, answer: str) -> None:
        self.page.get_by_role("textbox", name="Document").fill(text)
        self.page.get_by_role("textbox", name="Answer").fill(answer)
        self.button("Check the answer").click()

    def example(self, language: str = "English") -> None:
        self.button(f"{language} example").click()
        expect(self.forest).to_be_visible()

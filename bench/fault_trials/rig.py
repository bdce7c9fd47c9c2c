"""Runs the binary in scratch homes, knows the right answers, and keeps the counts."""

import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import IO

from . import inputs

Word = str | Path
Run = subprocess.CompletedProcess[str]
TIMEOUT = 300
TABLES = "parts words word_rules templates template_keys summaries".split()
# Stands in for the installer, and takes a while as that does.
MICROMAMBA = """#!/bin/sh
while [ "$1" != --prefix ]; do shift; done
mkdir -p "$2" && sleep 0.05 && cp -RL "$STAND_IN_MODEL/." "$2" && sleep 0.05
"""


class Violation(Exception):
    """Something was lost, wrong or unexplained."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Violation(complaint)


def refused(run: Run, *causes: str) -> str:
    """The run must have ended with a message that has one of the causes."""
    is_clear = "error: " in run.stderr and any(cause in run.stderr for cause in causes)
    require(run.returncode == 2 and is_clear, f"status {run.returncode}: {run.stderr[-400:]}")
    return "clear error"


def leftovers(folder: Path) -> list[str]:
    """What holds data and is not meant to stay."""
    is_temporary = ("-draft", "-journal", ".staging", ".tmp", ".part")
    return [it.name for it in folder.rglob("*") if any(mark in it.name for mark in is_temporary)]


class Proxy(BaseHTTPRequestHandler):
    """Refuses every request, so that a failed installation does not turn to the network."""

    def log_message(self, *_: object, **__: object) -> None:
        pass


@dataclass
class Home:
    """A home folder, which is also where the commands run."""

    rig: "Rig"
    path: Path
    env: dict[str, str]
    launcher: list[str] = field(default_factory=list)

    def start(self, *words: Word, out: int | IO[str] = subprocess.PIPE) -> subprocess.Popen[str]:
        command = [*self.launcher, self.rig.rte, *words]
        return subprocess.Popen(
            command,
            cwd=self.path,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )

    def attempt(self, *words: Word, out: int | IO[str] = subprocess.PIPE) -> Run:
        return finish(self.start(*words, out=out))

    def output(self, *words: Word) -> str:
        run = self.attempt(*words)
        require(run.returncode == 0, f"{words[0]}: status {run.returncode}: {run.stderr[-400:]}")
        return run.stdout

    def answers(self) -> None:
        require(self.output(*self.rig.judge) == self.rig.verdicts, "other verdicts")

    def rules(self) -> list[object]:
        """The state of the rules, as the commands show it and as the tables have it."""
        shown = [self.output("rules", command) for command in ("sources", "export")]
        with closing(sqlite3.connect(f"file:{self.path}/rules.db?mode=ro", uri=True)) as db:
            counts = [db.execute(f"SELECT count(*) FROM {table}").fetchone() for table in TABLES]
            return [*shown, self.output("query", "--lemma", "zyb7q"), *counts]

    def hits(self) -> list[str]:
        return sorted(self.output(*self.rig.search).splitlines())


def finish(process: subprocess.Popen[str]) -> Run:
    try:
        out, error = process.communicate(timeout=TIMEOUT)
    except subprocess.TimeoutExpired:
        process.kill()
        raise Violation("it hangs") from None
    return Run(process.args, process.returncode, out, error)


class Rig:
    def __init__(self, rte: Path, model: Path, scratch: Path) -> None:
        self.rte, self.model, self.scratch = rte, model, scratch
        self.kills = self.trials = self.violations = 0
        (scratch / "micromamba").write_text(MICROMAMBA)
        (scratch / "micromamba").chmod(0o755)
        proxy = HTTPServer(("127.0.0.1", 0), Proxy)
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        self.env = {
            "PATH": f"{scratch}:{os.defpath}",
            "ALL_PROXY": f"http://127.0.0.1:{proxy.server_port}",
            "STAND_IN_MODEL": str(model),
            "RTE_MODELS": str(model),
        }

        pairs, table, self.corpus = (scratch / it for it in ("pairs.jsonl", "table.tsv", "corpus"))
        inputs.write_pairs(pairs, 120)
        inputs.write_table(table, "zyb", 20_000)
        inputs.write_corpus(self.corpus, 0)
        self.judge: list[Word] = ["run", pairs, "--format", "jsonl"]
        self.train: list[Word] = ["train", pairs, "--output", "model.json", "--no-cache"]
        self.imports: list[Word] = ["import", "rules", table]
        self.add: list[Word] = ["rules", "add", *inputs.rules("zyb", 300)]
        self.index: list[Word] = ["index", self.corpus, "--index", "index.db"]
        self.search: list[Word] = ["search", inputs.STATEMENT, "--index", "index.db"]
        self.search += ["--format", "jsonl"]

        # What every other home is copied from: it has a rule, an index and a model of the user's.
        self.original = self.home(name="original")
        self.verdicts = self.original.output(*self.judge, "--no-cache")
        self.original.output("rules", "add", "precious(obj=X) => kept(obj=X)")
        self.original.output(*self.index)
        self.original.output(*self.train, "--classifier", "bayes")
        self.hits = self.original.hits()
        require(len(self.hits) > 50, "the corpus has too few hits")

    def home(self, *files: str, name: str = "home", installs: bool = False) -> Home:
        """A new home with copies of some of the original's files."""
        path = self.scratch / name
        shutil.rmtree(path, ignore_errors=True)
        path.mkdir()
        for file in files:
            copy = shutil.copytree if (self.original.path / file).is_dir() else shutil.copy
            copy(self.original.path / file, path / file)
        env = self.env | {"RTE_HOME": str(path)}
        if installs:
            del env["RTE_MODELS"]
        return Home(self, path, env)

    def count(self, fault: str, trials: Iterable[Callable[[], str]]) -> None:
        """Runs trials, each of which names its outcome, and prints their row."""
        outcomes: Counter[str] = Counter()
        violations = 0
        for trial in trials:
            try:
                outcomes[trial()] += 1
            except Violation as violation:
                violations += 1
                print(f"{fault}: {violation}", file=sys.stderr)
        total = outcomes.total() + violations
        self.trials += total
        self.violations += violations
        told = ", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items()))
        print(f"| {fault} | {total} | {told} | {violations} |", flush=True)

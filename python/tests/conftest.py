"""These tests run on an installed wheel, in a home of their own."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

import rte

COMMAND = str(Path(sys.executable).with_name("rte"))
ROOT = Path(__file__).parents[2]

PROVED = ("The painting was bought by a museum.", "A museum purchased the painting.")
DENIED = ("The museum did not buy the painting.", "The museum bought the painting.")
UNRELATED = ("The museum opened in May.", "A dog chased the postman.")
PASSAGES: list[str | rte.Passage] = [
    "It rained all day.",
    {"id": "news", "text": "Acme acquired Bolt. The café closed in May."},
]
PAIRS: list[tuple[rte.Text, str]] = [
    PROVED,
    DENIED,
    UNRELATED,
    (PASSAGES, "Bolt was acquired by Acme. The café closed in June. Is that so?"),
    ("# Sales 📈\n\n- Acme sold 300 cars.\n- Bolt sold none.", "Acme sold more than 200 cars."),
    ("博物馆购买了这幅画。", "博物馆买了这幅画。"),
]

Run = Callable[..., list[dict[str, Any]]]


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    folder = tmp_path_factory.mktemp("home")
    # The parsers' models are installed once, where the user has them anyway.
    with rte.Engine(db=folder / "rules.db", cache=False) as first:
        first.check(*PAIRS[-1])
        models = first._runner.run(lambda native: native.model_folder("en"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RTE_MODELS", os.environ.get("RTE_MODELS") or str(models))
        patch.setenv("RTE_HOME", str(folder))
        patch.delenv("RTE_TOKEN", raising=False)
        yield folder


@pytest.fixture(scope="session")
def engine(home: Path) -> rte.Engine:
    return rte.Engine(cache=False)


@pytest.fixture
def editable(engine: rte.Engine, tmp_path: Path) -> rte.Engine:
    """An engine with a database of its own, in the test's folder."""
    engine._runner.run(lambda native: native.copy_rules(tmp_path / "own.db"))
    return rte.Engine(db=tmp_path / "own.db")


@pytest.fixture(scope="session")
def command(home: Path) -> Run:
    """Runs the installed command, and gives its lines of JSON."""

    def run(*words: str | Path, rows: list[Any] | None = None) -> list[dict[str, Any]]:
        lines = "".join(json.dumps(row) + "\n" for row in rows or [])
        line = [COMMAND, *map(str, words), "--format", "jsonl"]
        done = subprocess.run(line, input=lines.encode(), stdout=subprocess.PIPE, check=True)
        return [json.loads(row) for row in done.stdout.splitlines()]

    return run


@pytest.fixture(scope="session")
def rows() -> list[dict[str, Any]]:
    return [{"text": text, "hypothesis": hypothesis} for text, hypothesis in PAIRS]


@pytest.fixture(scope="session")
def expected(command: Run, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The command's verdicts on `PAIRS`, which every other interface must give too."""
    return without_ids(command("run", "-", rows=rows))


def without_ids(lines: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [{name: value for name, value in line.items() if name != "id"} for line in lines]

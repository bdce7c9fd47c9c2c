"""Disks that are full, and homes that are read-only."""

import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from random import Random

from .changes import Change, changes
from .rig import Home, Rig, Word, leftovers, refused, require

Way = Callable[[Home], AbstractContextManager[None]]
FULL = ("disk is full", "No space left")
READ_ONLY = ("read-only", "Read-only", "Permission denied")
DUMP = Path(__file__).resolve().parents[2] / "tests/fixtures/wikipedia.xml"


def run(rig: Rig, chance: Random, rounds: int) -> None:
    with mounted(rig.scratch / "disk", "-t", "tmpfs", "-o", "size=128m", "tmpfs") as disk:
        for change in changes(rig):
            rooms = [0] + [chance.randrange(change.size) for _ in range(rounds // 12)]
            trials = [partial(full_home, rig, disk, change, room) for room in rooms]
            rig.count(f"Full disk: {change.name}", trials)
        prose = rig.scratch / "prose.txt"
        prose.write_text("Acme bought Globex. Acme acquired Globex.\n" * 50)
        spilling: list[list[Word]] = [["import", "wikipedia", DUMP], ["learn", prose]]
        commands = [*spilling, rig.imports, rig.index, rig.train, rig.judge]
        rig.count("Full TMPDIR", [partial(full_temporary, rig, disk, it) for it in commands])
        rig.count("Full output", [partial(full_output, rig, disk, it) for it in printing(rig)])

    logs = [[], ["rules.db-wal"], ["rules.db-shm"], ["rules.db-wal", "rules.db-shm"]]
    ways = (by_mount, by_modes)
    rig.count(
        "Read-only home, set up",
        [partial(read_only, rig, way, files) for way in ways for files in logs],
    )
    rig.count(
        "Read-only home, not set up",
        [partial(not_set_up, rig, way, installs) for way in ways for installs in (False, True)],
    )


@contextmanager
def mounted(folder: Path, *words: Word) -> Iterator[Path]:
    folder.mkdir(exist_ok=True)
    subprocess.run(["mount", *words, folder], check=True)
    try:
        yield folder
    finally:
        subprocess.run(["umount", folder], check=True)


@contextmanager
def filled(disk: Path, room: int = 0) -> Iterator[None]:
    (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - room))
    try:
        yield
    finally:
        (disk / "filler").unlink()


def full_home(rig: Rig, disk: Path, change: Change, room: int) -> str:
    home = change.home(rig, "disk/home")
    if change.files:
        home.output("rules", "sources")
    with filled(disk, room):
        ended = home.attempt(*change.command)
        drafts = [name for name in leftovers(home.path) if not name.endswith("-journal")]
        require(not drafts, f"left behind: {drafts}")
        log = home.path / "rules.db-wal"
        require(ended.returncode == 0 or not log.exists() or not log.stat().st_size, "a log stays")
    if change.command is rig.judge:
        require(ended.stdout == rig.verdicts, f"other verdicts: {ended.stderr}")
    elif ended.returncode == 0:
        require(change.inspect(home) == "new state", "it reports a change that it did not make")
    else:
        # The installer's failure leads to the publisher, whom the proxy does not reach.
        refused(ended, *FULL, "cannot download")
        require(change.inspect(home) != "new state", "it made a change that it does not report")
    change.complete(home)
    return "clear error" if ended.returncode else "right answer"


def full_temporary(rig: Rig, disk: Path, command: list[Word]) -> str:
    roomy, home = rig.home("rules.db", name="roomy"), rig.home("rules.db")
    expected, old = roomy.attempt(*command), home.rules()
    home.env["TMPDIR"] = str(disk)
    with filled(disk):
        ended = home.attempt(*command)
    if ended.returncode != 0 and any(cause in ended.stderr for cause in FULL):
        require(home.rules() == old, "the rules have changed")
        return refused(ended, str(disk), "TMPDIR", "temporary")
    require(
        (ended.returncode, ended.stdout) == (expected.returncode, expected.stdout), ended.stderr
    )
    require(home.rules() == roomy.rules(), "other rules")
    return "right answer"


def printing(rig: Rig) -> list[list[Word]]:
    pairs = rig.judge[1]
    return [
        rig.judge,
        rig.search,
        rig.index,
        rig.add,
        [*rig.train, "--folds", "2"],
        ["run", "--text", "Ann sang.", "--hypothesis", "Ann sang."],
        ["eval", pairs],
        ["parse", rig.scratch / "prose.txt"],
        ["query", "--lemma", "buy"],
        ["rules", "export"],
        ["rules", "sources"],
    ]


def full_output(rig: Rig, disk: Path, command: list[Word]) -> str:
    home = rig.home("rules.db", "index.db")
    with (disk / "output").open("w") as output, filled(disk):
        return refused(home.attempt(*command, out=output), *FULL)


@contextmanager
def by_mount(home: Home) -> Iterator[None]:
    with mounted(home.path, "--bind", "-o", "ro", home.path):
        yield


@contextmanager
def by_modes(home: Home) -> Iterator[None]:
    """In a user namespace without a root, modes hold for everyone."""
    subprocess.run(["chmod", "-R", "a-w", home.path], check=True)
    home.launcher = ["unshare", "--user"]
    yield


def read_only(rig: Rig, way: Way, logs: list[str]) -> str:
    home = rig.home("rules.db", "index.db", "model.json", *logs, installs=True)
    home.answers()
    for log in {"rules.db-wal", "rules.db-shm"} - set(logs):
        (home.path / log).unlink(missing_ok=True)
    with way(home):
        home.answers()
        require(home.hits() == rig.hits, "other hits")
        for command in (rig.imports, rig.add, rig.index, rig.train, ["cache", "clear"]):
            refused(home.attempt(*command), *READ_ONLY)
        home.answers()
    return "right answers and clear errors"


def not_set_up(rig: Rig, way: Way, installs: bool) -> str:
    home = rig.home(installs=installs)
    with way(home):
        return refused(home.attempt(*rig.judge), *READ_ONLY)

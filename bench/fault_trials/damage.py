"""Files that are damaged, from a newer version, or not ours."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

from .rig import Home, Rig, Word, refused, require

Harm = Callable[[bytearray, Random], None]
PAGE = 4096
CAUSES = ("damaged", "is not a", "not a model", "newer", "no such index", "rule `", "train it")
PARSER_FILES = """tokenizer vocab/lookups.bin attribute_ruler/patterns tok2vec/model tagger/cfg
lemmatizer/lookups/lookups.bin tagger/model parser/model parser/moves ner/model ner/moves""".split()


def cut(data: bytearray, chance: Random) -> None:
    del data[chance.randrange(1, len(data)) :]


def overwrite(data: bytearray, chance: Random) -> None:
    """One page in 200, with zeros or noise."""
    for _ in range(1 + len(data) // PAGE // 200):
        start = chance.randrange(0, len(data), PAGE)
        size = len(data[start : start + PAGE])
        data[start : start + size] = chance.choice([bytes(size), chance.randbytes(size)])


def flip(data: bytearray, chance: Random) -> None:
    """One bit in each 20 kB."""
    for _ in range(1 + len(data) // 20_000):
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)


def run(rig: Rig, chance: Random, rounds: int) -> None:
    harms: list[Harm] = [cut, overwrite, flip, flip] * max(1, rounds // 4)
    rig.original.answers()
    for name, trial in [
        ("cache", cache),
        ("parser model", parser),
        ("classifier", classifier),
        ("rule database", database),
        ("index", index),
    ]:
        rig.count(f"Damaged {name}", [partial(trial, rig, chance, harm) for harm in harms])

    uses: dict[str, list[list[Word]]] = {
        "rules.db": [rig.judge, rig.imports, rig.add, ["setup"]],
        "index.db": [rig.search, rig.index],
    }
    every = [(file, command) for file, commands in uses.items() for command in commands]
    others: list[tuple[str, list[Word]]] = [
        ("model.json", [*rig.judge, "--model", "model.json"]),
        ("cache/cache.db", rig.judge),
    ]
    rig.count("From a newer version", [partial(newer, rig, *use) for use in every + others])
    kinds = ["text", "one byte", "SQLite", "SQLite with a log", "our other file", "folder"]
    rig.count("Not our file", [partial(foreign, rig, it, *use) for it in kinds for use in every])


def spoil(file: Path, chance: Random, harm: Harm) -> None:
    data = bytearray(file.read_bytes())
    harm(data, chance)
    file.write_bytes(data)


def outcome(home: Home, command: list[Word], expected: str, file: str, checked: bool = True) -> str:
    """SQLite keeps no checksums, so damage to a file that is not `checked` may go unnoticed."""
    ended = home.attempt(*command)
    if ended.returncode in (1, 2):
        said = ended.stderr + ended.stdout
        require(file in said and (not checked or any(it in said for it in CAUSES)), said[-400:])
        return "clear error"
    require(ended.returncode == 0, f"status {ended.returncode}: {ended.stderr[-400:]}")
    require(ended.stdout == expected or not checked, "a wrong answer")
    return "right answer" if ended.stdout == expected else "unnoticed"


def cache(rig: Rig, chance: Random, harm: Harm) -> str:
    home = rig.home("rules.db", "cache")
    spoil(home.path / "cache/cache.db", chance, harm)
    home.answers()
    home.answers()
    return "right answer"


def parser(rig: Rig, chance: Random, harm: Harm) -> str:
    home, file = rig.home("rules.db", installs=True), chance.choice(PARSER_FILES)
    copy = Path(shutil.copytree(rig.model, home.path / "models" / rig.model.name))
    spoil(copy / file, chance, harm)
    return outcome(home, rig.judge, rig.verdicts, file)


def classifier(rig: Rig, chance: Random, harm: Harm) -> str:
    home, command = rig.home("rules.db", "model.json"), [*rig.judge, "--model", "model.json"]
    expected = home.output(*command)
    spoil(home.path / "model.json", chance, harm)
    return outcome(home, command, expected, "model.json")


def database(rig: Rig, chance: Random, harm: Harm) -> str:
    home = rig.home("rules.db")
    spoil(home.path / "rules.db", chance, harm)
    return outcome(home, rig.judge, rig.verdicts, "rules.db", checked=harm is cut)


def index(rig: Rig, chance: Random, harm: Harm) -> str:
    home = rig.home("rules.db", "index.db")
    expected = home.output(*rig.search)
    spoil(home.path / "index.db", chance, harm)
    return outcome(home, rig.search, expected, "index.db", checked=harm is cut)


def execute(file: Path, script: str) -> None:
    with closing(sqlite3.connect(file)) as db:
        db.executescript(script)


def contents(file: Path) -> dict[str, bytes]:
    """Of the file, and of any that is made beside it."""
    files = file.parent.glob(f"{file.name}*")
    return {it.name: it.read_bytes() if it.is_file() else b"" for it in files}


def newer(rig: Rig, name: str, command: list[Word]) -> str:
    home = rig.home("rules.db", "index.db", "model.json", "cache")
    file = home.path / name
    if file.suffix == ".json":
        file.write_text(file.read_text().replace('"format": 1', '"format": 99'))
    else:
        execute(file, "PRAGMA user_version = 99")
    before, ended = contents(file), home.attempt(*command)
    require(contents(file) == before, f"{name} was touched")
    if file.name == "cache.db":
        require(ended.stdout == rig.verdicts, "other verdicts")
        return "not used"
    return refused(ended, "newer than this version")


def foreign(rig: Rig, kind: str, name: str, command: list[Word]) -> str:
    other = "index.db" if name == "rules.db" else "rules.db"
    home = rig.home(other)
    file = home.path / name
    if kind.startswith("SQLite"):
        mode = "WAL" if kind.endswith("log") else "DELETE"
        execute(file, f"PRAGMA journal_mode = {mode}; CREATE TABLE recipes (name)")
    elif kind == "our other file":
        shutil.copy(home.path / other, file)
    elif kind == "folder":
        file.mkdir()
    else:
        file.write_text("buy => purchase\n" if kind == "text" else "7")
    before, ended = contents(file), home.attempt(*command)
    require(contents(file) == before, f"{kind} as {name} was touched")
    return refused(ended, f"{name}: this is not a")

"""The commands that write, each with how to tell what it has left."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from . import inputs
from .rig import Home, Rig, Word, leftovers, refused, require

# Says which state a home is in, and complains if it is in none that is allowed.
Inspection = Callable[[Home], str]


@dataclass
class Change:
    name: str
    command: list[Word]
    # What its home begins with.
    files: list[str]
    inspect: Inspection
    # About what it writes.
    size: int
    installs: bool = False
    is_slow: bool = False

    def home(self, rig: Rig, name: str = "home") -> Home:
        return rig.home(*self.files, name=name, installs=self.installs)

    def complete(self, home: Home) -> None:
        """Runs it again after a fault."""
        home.output(*self.command)
        require(self.inspect(home) == "new state", "the second run did not finish the work")
        require(not leftovers(home.path), f"left behind: {leftovers(home.path)}")


def either(
    rig: Rig, files: list[str], command: list[Word], state: Callable[[Home], object]
) -> Inspection:
    """For a command that is all or nothing."""
    home = rig.home(*files)
    old = state(home)
    home.output(*command)
    new = state(home)
    require(old != new, "the command changes nothing")

    def inspect(home: Home) -> str:
        found = state(home)
        require(found in (old, new), "neither the old state nor the new")
        return "old state" if found == old else "new state"

    return inspect


def indexed(rig: Rig, old: list[str], new: list[str]) -> Inspection:
    """An index grows by transactions, and a search must say when it is unfinished."""

    def inspect(home: Home) -> str:
        run = home.attempt(*rig.search)
        if run.returncode != 0 and not old:
            refused(run, "there is no such index")
            return "old state"
        require(run.returncode == 0, run.stderr)
        hits = sorted(run.stdout.splitlines())
        if "not wholly indexed" not in run.stderr:
            require(hits in (old, new), "hits are missing without a warning")
            return "old state" if hits == old else "new state"
        require(len(set(hits)) == len(hits), "a hit is repeated")
        require(set(old) & set(new) <= set(hits) <= set(old) | set(new), "hits are lost or made up")
        return "unfinished with a warning"

    return inspect


def present(file: str) -> Inspection:
    """For a file that is there only once it is whole."""

    def inspect(home: Home) -> str:
        if not (home.path / file).exists():
            return "old state"
        home.answers()
        return "new state"

    return inspect


def model(home: Home) -> bytes:
    return (home.path / "model.json").read_bytes()


def changes(rig: Rig) -> Iterator[Change]:
    db, models = ["rules.db"], ["rules.db", "model.json"]
    yield Change("`import`", rig.imports, db, either(rig, db, rig.imports, Home.rules), 6 << 20)
    yield Change("`rules add`", rig.add, db, either(rig, db, rig.add, Home.rules), 400 << 10)
    yield Change("`train`", rig.train, models, either(rig, models, rig.train, model), 20 << 10)
    yield Change("`run`, writing the cache", rig.judge, db, present("cache/cache.db"), 400 << 10)
    created, installed = present("rules.db"), present(f"models/{rig.model.name}")
    yield Change("creating the database", ["setup"], [], created, 40 << 20, is_slow=True)
    yield Change(
        "installing the model", ["setup"], db, installed, 15 << 20, installs=True, is_slow=True
    )
    yield Change(
        "`index`, first", rig.index, db, indexed(rig, [], rig.hits), 600 << 10, is_slow=True
    )

    inputs.write_corpus(rig.corpus, 1)
    fresh = rig.home(*db)
    fresh.output(*rig.index)
    updated = indexed(rig, rig.hits, fresh.hits())
    yield Change("`index`, updating", rig.index, [*db, "index.db"], updated, 600 << 10)
    inputs.write_corpus(rig.corpus, 0)

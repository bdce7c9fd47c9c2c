"""Made-up pairs, rules and corpora for the trials."""

import json
import random
from pathlib import Path

FIRMS = "Acme Globex Hooli Initech Umbrella Wonka Vandelay Initrode Norvik Halden".split()
PEOPLE = "farmer teacher doctor child pilot baker lawyer nurse sailor student".split()
THINGS = "car violin spaniel house apple painting boat hammer novel sofa".split()
KINDS = "vehicle instrument dog building fruit picture vessel tool book couch".split()
STATEMENT = "X acquired Y"
# White space is cheap to parse, and makes a small corpus fill several transactions.
PADDING = " " * 8000


def write_rows(path: Path, rows: list[dict[str, str]]) -> None:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def write_pairs(path: Path, count: int) -> None:
    chance = random.Random(0)
    rows = []
    for number in range(count):
        person, at = chance.choice(PEOPLE), chance.randrange(len(THINGS))
        label, claim = [
            ("entailment", f"A {person} purchased a {KINDS[at]}."),
            ("neutral", f"A {person} repaired a {KINDS[at - 1]}."),
            ("contradiction", f"No {person} bought a {KINDS[at]}."),
        ][number % 3]
        text = f"A {THINGS[at]} was bought by a {person} in {1700 + number}."
        rows.append({"text": text, "hypothesis": claim, "label": label})
    write_rows(path, rows)


def write_table(path: Path, stem: str, count: int) -> None:
    """Pairs of words that no text has, so that no verdict depends on them."""
    path.write_text("".join(f"{stem}{at // 20}q\t{stem}{at}z\n" for at in range(count)))


def rules(stem: str, count: int) -> list[str]:
    return [f"{stem}{at}q(nsubj=X, obj=Y) => {stem}{at}z(nsubj=X, obj=Y)" for at in range(count)]


def write_corpus(folder: Path, edition: int) -> None:
    """The second edition drops a file, adds one, and changes every other row of the rest."""
    folder.mkdir(exist_ok=True)
    for old in folder.iterdir():
        old.unlink()
    for file in range(edition, edition + 4):
        rows = []
        for row in range(200):
            chance = random.Random(f"{file} {row} {edition * (row % 2)}")
            buyer, target = chance.sample(FIRMS, 2)
            verb = "bought" if row % 9 == 0 else "praised"
            rows.append({"text": f"{buyer} {verb} {target} in {1800 + row}.{PADDING}"})
        write_rows(folder / f"{file}.jsonl", rows)

"""Measure `rte search` on an index of Simple Wikipedia.

`latency` times the first 100 hits, `equality` compares an index of a slice with trying every
sentence of it, and `sample` prints hits to label, beside what a search for the verb would find.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

Hit = dict[str, Any]

# Each with the forms of its verb. No rule was written with these in view, but for the first and last.
RELATIONS = {
    "X:ORG acquired Y": r"acquir(e|es|ed|ing)",
    "X designed Y": r"design(s|ed|ing)?",
    "X published Y": r"publish(es|ed|ing)?",
    "X visited Y": r"visit(s|ed|ing)?",
    "X captured Y": r"captur(e|es|ed|ing)",
    "X replaced Y": r"replac(e|es|ed|ing)",
    "X damaged Y": r"damag(e|es|ed|ing)",
    "X:PERSON studied Y": r"stud(y|ies|ied|ying)",
    "X banned Y": r"ban(s|ned|ning)?",
    "X:PERSON died in Y": r"die[sd]?|dying",
}
STATEMENTS = [
    *RELATIONS,
    "X is the capital of Y",
    "X was born in Y:GPE",
    "X won the Nobel Prize",
    "X causes cancer",
    "X flows into Y",
    "X eats insects",
    "X did not win Y",
    "Germany invaded Poland",
    "A volcano erupted",
    "?who played for ?team in ?year:DATE",
]
RUNS = 3
SAMPLE = 20


def search(rte: str, statement: str, *flags: str) -> list[Hit]:
    command = [rte, "search", statement, "--format", "jsonl", *flags]
    run = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return [json.loads(line) for line in run.stdout.split("\n") if line]


def latency(rte: str, index: str) -> None:
    print("| Statement | Hits | Milliseconds |\n|---|---:|---:|")
    medians = []
    for statement in STATEMENTS:
        times = []
        for _ in range(RUNS):
            start = time.perf_counter()
            hits = search(rte, statement, "--index", index, "--limit", "100")
            times.append(1000 * (time.perf_counter() - start))
        medians.append(statistics.median(times))
        print(f"| {statement} | {len(hits)} | {medians[-1]:.0f} |", flush=True)
    print(f"| Median | | {statistics.median(medians):.0f} |")


def equality(rte: str, text: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        index = str(Path(folder) / "slice.db")
        subprocess.run([rte, "index", text, "--index", index], check=True)
        print("| Statement | Trying every sentence | Differing in the index |\n|---|---:|---:|")
        searches = [[statement] for statement in STATEMENTS]
        for words in searches + [[*words, "--contradicts"] for words in searches[::4]]:
            scanned, indexed = (
                {json.dumps(hit) for hit in search(rte, *words, *source)}
                for source in ([text], ["--index", index])
            )
            print(f"| {' '.join(words)} | {len(scanned)} | {len(scanned ^ indexed)} |", flush=True)


def sample(rte: str, index: str) -> None:
    chance = random.Random(2)
    for statement, forms in RELATIONS.items():
        hits = search(rte, statement, "--index", index)
        verb = re.compile(rf"\b({forms})\b", re.IGNORECASE)
        literal = sum(bool(verb.search(hit["sentence"])) for hit in hits)
        print(f"## {statement}: {literal} hits with the verb, {len(hits) - literal} without")
        for hit in chance.sample(hits, min(SAMPLE, len(hits))):
            kind = "verb" if verb.search(hit["sentence"]) else "other"
            print(kind, " > ".join(hit["bindings"].values()), hit["sentence"], sep=" | ")


def main() -> None:
    measures = {"latency": latency, "equality": equality, "sample": sample}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("file", help="the index, or for `equality` a text")
    parser.add_argument("--rte", default="target/release/rte", help="the program")
    args = parser.parse_args()
    measures[args.measure](args.rte, args.file)


if __name__ == "__main__":
    main()

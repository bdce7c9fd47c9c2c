"""Print a file of bench/written as JSON Lines that `rte train` reads.

A block begins with `T` and a text, or `H` and a hypothesis. Each further line is a label (`E`, `N`
or `C`) and the other side of a pair. `\\n` is a line break.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

SIDES = {"T": ("text", "hypothesis"), "H": ("hypothesis", "text")}
LABELS = {"E": "entailment", "N": "neutral", "C": "contradiction"}


def pairs(path: Path) -> Iterator[dict[str, str]]:
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        (kind, shared), *others = (line.split(" ", 1) for line in block.split("\n"))
        for label, other in others:
            sides = (side.replace("\\n", "\n") for side in (shared, other))
            yield dict(zip(SIDES[kind], sides, strict=True)) | {"label": LABELS[label]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    for pair in pairs(parser.parse_args().file):
        print(json.dumps(pair))


if __name__ == "__main__":
    main()

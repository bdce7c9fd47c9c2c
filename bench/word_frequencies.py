"""Write src/inference/frequencies.gz from CoNLL-U on standard input.

Line N of the result lists the lemmas that about one sentence in 2^N has. Rarer ones are left out.
"""

import argparse
import gzip
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

RAREST = 15


def sentences() -> Iterator[set[str]]:
    lemmas: set[str] = set()
    for line in sys.stdin:
        if line[0].isdigit():
            lemmas.add(line.split("\t")[2].lower())
        elif line == "\n":
            yield {lemma for lemma in lemmas if lemma.isascii() and lemma.isalpha()}
            lemmas = set()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    counts: Counter[str] = Counter()
    total = 0
    for lemmas in sentences():
        counts.update(lemmas)
        total += 1
    bands = defaultdict(list)
    for lemma, count in sorted(counts.items()):
        bands[round(math.log2(total / count))].append(lemma)
    lines = "\n".join(" ".join(bands[bits]) for bits in range(RAREST + 1))
    args.output.write_bytes(gzip.compress(lines.encode(), mtime=0))


if __name__ == "__main__":
    main()

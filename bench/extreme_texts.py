"""Judges a claim against texts of extreme shapes, each at a tenth of its size and at its full size.

Usage: python3 bench/extreme_texts.py RTE [CASE...]

Prints the processor time, the peak memory and the outcome of each run, and fails if any crashed.
"""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

CLAIM = "A dog saw a cat."
MAX_SECONDS = 60


def names(count: int) -> list[str]:
    letters = str.maketrans("0123456789", "abeiklmnor")
    return [f"K{str(number).translate(letters)}son" for number in range(count)]


def row(at: int, word: str, pos: str, head: int, relation: str) -> str:
    return f"{at}\t{word}\t{word}\t{pos}\t_\t_\t{head}\t{relation}\t_\t_\n"


def sentence(words: int, word: str, pos: str, relation: str, fan: int = 1) -> str:
    """A verb, and words that hang from it and from each other, `fan` of them from one head."""
    rows = (row(at, word, pos, (at - 2) // fan + 1, relation) for at in range(2, words + 1))
    return row(1, "see", "VERB", 0, "root") + "".join(rows) + "\n"


def crowd(pairs: int) -> str:
    nouns = sentence(1000, "hiker", "NOUN", "obl", 250)
    return (nouns + sentence(1000, "he", "PRON", "obl", 250)) * pairs


# Each case has its full size, and makes a text of a given size.
CASES: dict[str, tuple[int, Callable[[int], str]]] = {
    "sentence.txt": (100_000, lambda n: "the dog that saw a cat of " * (n // 7)),
    "word.txt": (9_999_000, lambda n: "The dog saw " + "a" * n),
    "marks.txt": (200_000, lambda n: "The dog saw " + "(" * n + "a cat" + ")" * n),
    "lower-case.txt": (100_000, lambda n: "the dog saw " + "us-" * n),
    "accents.txt": (500_000, lambda n: "The dog saw a" + "\u0301\u0323" * n),
    "numbers.txt": (20_000, lambda n: "The dog saw " + "two hundred and 1,5-" * n),
    "conjuncts.txt": (5_000, lambda n: f"A dog saw {', '.join(names(n))} and a cat."),
    "pronouns.txt": (
        20_000,
        lambda n: "The baker saw a dog. " + "He gave it to her and " * (n // 3),
    ),
    "names.txt": (10_000, lambda n: "".join(f"Mr. Al {it} saw the dog. " for it in names(n))),
    "chinese.txt": (100_000, lambda n: "狗看见的三百只猫和他" * (n // 10)),
    "quotations.md": (1_000_000, lambda n: ">" * n + CLAIM),
    "lists.md": (1_000_000, lambda n: "- " * n + CLAIM),
    "emphasis.md": (20_000, lambda n: "*a **a " * n + CLAIM + " a** a*" * n),
    "links.md": (100_000, lambda n: "![" * n + CLAIM + "](a.b)" * n),
    "tags.md": (1_000_000, lambda n: "<div>" * n + CLAIM),
    "table.md": (20_000, lambda n: f"{'|a' * n}\n{'|-' * n}\n|{'dog' * 10 * n}{'|1' * (n - 1)}\n"),
    "arrays.json": (100_000, lambda n: "[" * n + '"a dog"' + "]" * n),
    "objects.json": (20_000, lambda n: '{"dog": ' * n + '"a cat"' + "}" * n),
    "deep.json": (100, lambda n: ('{"dog": ' * 500 + '"a cat"' + "}" * 500 + "\n") * n),
    "chain.conllu": (100_000, lambda n: sentence(n, "dog", "NOUN", "nmod")),
    "line.conllu": (100_000_000, lambda n: row(1, "a" * n, "NOUN", 0, "root")),
    "file.conllu": (2_000_000, lambda n: (row(1, "a" * 60, "NOUN", 0, "root") + "\n") * n),
    "nouns.conllu": (100, lambda n: sentence(1000, "dog", "NOUN", "nmod:of") * n),
    "verbs.conllu": (100, lambda n: sentence(1000, "see", "VERB", "ccomp") * n),
    "conjuncts.conllu": (100, lambda n: sentence(1000, "see", "VERB", "conj", 250) * n),
    "particles.conllu": (9_000, lambda n: sentence(250, "a" * n, "ADP", "compound:prt", 250)),
    "names.conllu": (20, lambda n: sentence(1000, "Lund", "PROPN", "nmod:poss") * n),
    "pronouns.conllu": (10, crowd),
}


def judge(rte: str, path: Path) -> tuple[str, str, bool]:
    """What a run cost, the first line that it printed, and whether it crashed."""
    claim = "狗看见了猫。" if path.stem == "chinese" else CLAIM
    command = [rte, "run", "--no-cache", "--text-file", path.name, "--hypothesis", claim]
    with tempfile.TemporaryFile() as out:
        child = subprocess.Popen(command, cwd=path.parent, stdout=out, stderr=out)
        resource.prlimit(child.pid, resource.RLIMIT_CPU, (MAX_SECONDS, MAX_SECONDS))
        _, status, usage = os.wait4(child.pid, 0)
        out.seek(0)
        said = out.read(400).decode(errors="replace").strip().partition("\n")[0]
    cost = f"{usage.ru_utime + usage.ru_stime:6.2f} s {usage.ru_maxrss >> 10:5} MB"
    return cost, said, os.waitstatus_to_exitcode(status) not in range(4)


def write(path: Path, size: int) -> None:
    """In another process, since a child's peak memory starts at that of its parent."""
    if child := os.fork():
        os.waitpid(child, 0)
    else:
        path.write_text(CASES[path.name][1](size), encoding="utf-8")
        os._exit(0)


def main() -> None:
    rte, *chosen = sys.argv[1:]
    crashes = 0
    for name in chosen or CASES:
        full = CASES[name][0]
        for size in (full // 10, full):
            with tempfile.TemporaryDirectory() as folder:
                write(Path(folder, name), size)
                cost, said, crashed = judge(os.path.abspath(rte), Path(folder, name))
            crashes += crashed
            print(f"{name:17}{size:10} {cost}  {'CRASHED ' * crashed}{said:.100}", flush=True)
    sys.exit(crashes > 0)


if __name__ == "__main__":
    main()

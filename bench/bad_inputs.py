"""Give damaged and hostile files to every command that reads one, and check how it ends.

Usage, on Linux: `python bench/bad_inputs.py target/release/rte`

Each run must exit with 0, 1 or 2 within 20 s of processor time and 1 GiB, without a panic. An
error must name the file, an input past a limit must be refused for that cause, and an import that
fails must leave the database as it was. The inputs are made from the project's fixtures and --seed.
Linux counts this script's own memory, about 110 MiB, as the least peak of each run.
"""

import argparse
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from input_trials.cases import MIB, Case, Reader, cases
from input_trials.readers import (
    corpus,
    fixture,
    lexicon_readers,
    line_readers,
    pair_readers,
    text_readers,
    wikipedia_readers,
)
from input_trials.running import Bench, Ending


def row(name: str, results: list[tuple[Ending, list[str]]]) -> str:
    statuses = Counter(ending.status for ending, _ in results)
    seconds = max(ending.cpu_seconds for ending, _ in results)
    peak = max(ending.peak_bytes for ending, _ in results) // MIB
    wrong = sum(bool(faults) for _, faults in results)
    cells = [name, len(results), *(statuses[it] for it in range(3)), f"{seconds:.1f}", peak, wrong]
    return "| " + " | ".join(map(str, cells)) + " |"


def readers(bench: Bench) -> list[Reader]:
    bench.prepare("train - --output model.json", fixture("english.jsonl"))
    model, parsed = (bench.scratch / "model.json").read_bytes(), bench.prepare("parse", corpus())
    return [
        *pair_readers(),
        *text_readers(parsed, model),
        *line_readers(),
        *lexicon_readers(),
        *wikipedia_readers(),
    ]


def survey(
    bench: Bench, reader: Reader, inputs: list[Case], pool: ThreadPoolExecutor
) -> list[tuple[Ending, list[str]]]:
    """Tries the inputs, once the sample itself has been read without a fault."""
    sound, _ = bench.check(reader, Case("the sample", lambda: reader.sample))
    if sound.status != 0:
        sys.exit(f"{reader.name}: the sound sample was refused: {sound.output}")
    results = list(pool.map(lambda case: bench.check(reader, case), inputs))
    for case, (ending, faults) in zip(inputs, results, strict=True):
        for fault in faults:
            print(f"{reader.name}, {case.name}: {fault}: {ending.output[-300:]!r}", file=sys.stderr)
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rte", type=Path, help="the binary")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=3, help="of each kind of damage, by reader")
    parser.add_argument("--only", default="", help="the readers whose names begin with this")
    args = parser.parse_args()

    print("| Reader | Inputs | Exit 0 | Exit 1 | Exit 2 | Most CPU, s | Peak, MiB | Violations |")
    print("|---" * 8 + "|")
    results = []
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        bench = Bench(args.rte.resolve(), Path(scratch))
        for reader in readers(bench):
            if reader.name.startswith(args.only):
                own = survey(bench, reader, list(cases(reader, args.seed, args.rounds)), pool)
                print(row(reader.name, own), flush=True)
                results += own
    if not results:
        parser.error(f"no reader's name begins with `{args.only}`")
    print(row("All", results))
    return int(any(faults for _, faults in results))


if __name__ == "__main__":
    sys.exit(main())

"""Compare `rte --judge` with the same cross-encoder alone in PyTorch.

Run it with a Python that has torch and transformers, after
`cargo build --release --features judge --bin rte --example pairs`.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

Row = dict[str, Any]

BUILD = Path("target/release")
DEFAULT = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
REPORT = """pairs/rte3_test.xml pairs/SICK_trial.txt pairs/protocols_val.tsv pairs/cad_snli_dev.tsv
pairs/scitail_dev.jsonl pairs/fever_symmetric_dev.jsonl documents/summedits_news.jsonl
documents/wice_dev.jsonl""".split()
DEVELOP = """pairs/fracas.xml pairs/pmonli.jsonl pairs/nmonli_train.jsonl pairs/glue_diagnostic.tsv
pairs/syntax_templates.jsonl""".split()


def output(command: list[Any], rows: list[Row]) -> list[Row]:
    lines = "".join(json.dumps(row) + "\n" for row in rows)
    run = subprocess.run(command, input=lines, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return [json.loads(line) for line in run.stdout.split("\n") if line]


def read(path: Path, most: int) -> list[Row]:
    """A seeded sample, without the rows that the shipped weights were fitted on."""
    rows = output([BUILD / "examples/pairs", path], [])
    rows = [row for row in rows if row.pop("split") != "evaluation"]
    return random.Random(0).sample(rows, len(rows))[:most]


def alone(model: str, pairs: list[Row]) -> Row:
    return output([sys.executable, Path(__file__).with_name("judge_peer.py"), model], pairs)[0]


def cascade(model: str, pairs: list[Row], *flags: str) -> list[Row]:
    return output([BUILD / "rte", "run", "-", "--format", "jsonl", *flags, "--judge", model], pairs)


def error(pairs: list[Row], labels: list[str]) -> float:
    def is_wrong(gold: str, label: str) -> bool:
        return label == "entailment" if gold == "not_entailment" else label != gold

    return statistics.mean(map(is_wrong, (pair["label"] for pair in pairs), labels))


def accuracy(data: Path, model: str, most: int) -> None:
    print("| Set | Pairs | The model alone | `--judge` |\n|---|---:|---:|---:|")
    errors = {}
    for name in REPORT + DEVELOP:
        pairs = read(data / name, most // 2 if name.startswith("documents") else most)
        own = [max(row, key=row.get) for row in alone(model, pairs)["probabilities"]]
        joined = [verdict["label"] for verdict in cascade(model, pairs)]
        before, after = errors[name] = error(pairs, own), error(pairs, joined)
        print(
            f"| {Path(name).stem} | {len(pairs)} | {1 - before:.1%} | {1 - after:.1%} |", flush=True
        )
    for title, names in {"Report sets": REPORT, "All sets": list(errors)}.items():
        before, after = (statistics.mean(errors[name][at] for name in names) for at in (0, 1))
        print(
            f"| {title} | | {1 - before:.1%} | {1 - after:.1%}, {1 - after / before:.0%} fewer errors |"
        )


def speed(data: Path, model: str, most: int) -> None:
    def seconds(pairs: list[Row]) -> float:
        start = time.perf_counter()
        cascade(model, pairs, "--no-cache")
        return time.perf_counter() - start

    print(
        "| Set | Pairs | PyTorch, a second | `--judge`, a second | Times |\n|---|---:|---:|---:|---:|"
    )
    start_up = min(seconds([{"text": "It rained.", "hypothesis": "It rained."}]) for _ in range(2))
    for name in [REPORT[0], REPORT[4], *REPORT[-2:]]:
        pairs = read(data / name, most // 5 if name.startswith("documents") else most)
        peer, own = (
            len(pairs) / alone(model, pairs)["seconds"],
            len(pairs) / (seconds(pairs) - start_up),
        )
        print(
            f"| {Path(name).stem} | {len(pairs)} | {peer:.1f} | {own:.1f} | {own / peer:.2f} |",
            flush=True,
        )
    print(f"Loading is left out on both sides; `rte` takes {start_up:.1f} s for it.")


def parity(data: Path, model: str, most: int) -> None:
    names = [REPORT[0], REPORT[-1], "chinese/cnli_dev.txt"]
    pairs = [pair for name in names for pair in read(data / name, most // len(names))]
    claims = [
        claim for verdict in cascade(model, pairs, "--no-cache") for claim in verdict["claims"]
    ]
    asked = [claim["judge"] for claim in claims if "judge" in claim]
    expected = alone(model, [row | {"text": row["premise"]} for row in asked])["probabilities"]
    both = zip(asked, expected, strict=True)
    gaps = [abs(own["probabilities"][label] - peer[label]) for own, peer in both for label in peer]
    print(f"{model}: {len(asked)} claims, largest difference {max(gaps):.6f}")


def main() -> None:
    measures = {"accuracy": accuracy, "speed": speed, "parity": parity}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default=DEFAULT)
    parser.add_argument(
        "--most", type=int, default=240, metavar="N", help="pairs of a set; fewer of documents"
    )
    args = parser.parse_args()
    measures[args.measure](args.data, args.model, args.most)


if __name__ == "__main__":
    main()

"""Times the command, Python batches and HTTP batches on the same pairs, with the cache off.

Usage: bench/interfaces.sh PAIRS.xml..., which builds the binary and the wheel and runs this.

The command is timed as a whole process, and Python with the start of its engine and with every
verdict made into objects. The server is started anew for each round and timed from its first
request; one client sends it a batch at a time and decodes the answers. The three take turns, and
must give the same verdicts.
"""

import argparse
import http.client
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from xml.etree import ElementTree

import rte

Rows = list[dict[str, str]]
Timed = tuple[float, list[dict[str, Any]]]

HTTP_BATCH = 512


def command(binary: str, rows: Rows) -> Timed:
    with tempfile.TemporaryDirectory() as folder:
        pairs, verdicts = Path(folder, "pairs.jsonl"), Path(folder, "verdicts.jsonl")
        pairs.write_text("".join(json.dumps(row) + "\n" for row in rows))
        with verdicts.open("wb") as out:
            start = time.perf_counter()
            line = [binary, "run", str(pairs), "--no-cache", "--format", "jsonl"]
            subprocess.run(line, stdout=out, check=True)
            seconds = time.perf_counter() - start
        lines = [json.loads(it) for it in verdicts.read_bytes().splitlines()]
    return seconds, [{name: it[name] for name in it if name != "id"} for it in lines]


def python(_binary: str, rows: Rows) -> Timed:
    start = time.perf_counter()
    with rte.Engine(cache=False) as engine:
        verdicts = list(engine.check_all(rows))
        seconds = time.perf_counter() - start
    return seconds, [verdict.to_dict() for verdict in verdicts]


def over_http(binary: str, rows: Rows) -> Timed:
    line = [binary, "serve", "--port", "0", "--format", "jsonl"]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            address = urlsplit(json.loads(server.stdout.readline())["url"]).netloc
            connection, verdicts = http.client.HTTPConnection(address), []
            start = time.perf_counter()
            for at in range(0, len(rows), HTTP_BATCH):
                body = json.dumps(rows[at : at + HTTP_BATCH]).encode()
                connection.request("POST", "/check", body, {"Content-Type": "application/json"})
                verdicts += json.load(connection.getresponse())
            seconds = time.perf_counter() - start
            connection.close()
        finally:
            server.terminate()
    return seconds, verdicts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the rte that cargo built")
    parser.add_argument("pairs", nargs="+", type=Path, help="files of RTE pairs, in XML")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    rows = [
        {"text": pair.findtext("t", ""), "hypothesis": pair.findtext("h", "")}
        for path in args.pairs
        for pair in ElementTree.parse(path).iter("pair")
    ]
    interfaces = {"command": command, "Python": python, "HTTP": over_http}
    rates: dict[str, list[float]] = {name: [] for name in interfaces}
    # An untimed run installs what is missing, and warms the files.
    expected = json.dumps(command(args.binary, rows)[1])
    for _ in range(args.rounds):
        for name, run in interfaces.items():
            seconds, verdicts = run(args.binary, rows)
            if json.dumps(verdicts) != expected:
                raise SystemExit(f"{name} gave other verdicts than the command")
            rates[name].append(len(rows) / seconds)
            del verdicts
    print(f"{len(rows)} pairs, median of {args.rounds} rounds; the verdicts are identical.\n")
    print("| Interface | Pairs a second | Range | Of the command |\n|---|---|---|---|")
    for name, own in rates.items():
        rate, base = statistics.median(own), statistics.median(rates["command"])
        print(f"| {name} | {rate:,.0f} | {min(own):,.0f}-{max(own):,.0f} | {rate / base:.0%} |")


if __name__ == "__main__":
    main()

"""Measure `rte serve` on Linux: its latency alone and beside a long text, and 64 clients at once.

It starts its own server on loopback. Flags after `--` go to `rte serve`. It exits with 1 if a
request gets anything but 200 or 429.
"""

import argparse
import asyncio
import json
import random
import re
import statistics
import string
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

Pair = dict[str, str]

SHORT = {
    "text": "The painting was bought by a museum.",
    "hypothesis": "A museum purchased the painting.",
}
LONG_BYTES = 1_500_000


class Client:
    """One connection, kept open for as long as the server allows."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def check(self, pair: Pair) -> tuple[str, float]:
        """The status, or the name of the failure, and the milliseconds that it took."""
        body, start = json.dumps(pair).encode(), time.perf_counter()
        try:
            status = await self.post(body)
        except (OSError, asyncio.IncompleteReadError) as error:
            status = type(error).__name__
            self.close()
        return status, 1000 * (time.perf_counter() - start)

    async def post(self, body: bytes) -> str:
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        writer.write(
            b"POST /check HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
            b"Content-Length: %d\r\n\r\n%s" % (len(body), body)
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        await reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
        if "connection: close" in head:
            self.close()
        return head.split()[1]

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None


def varied(pairs: list[Pair], new_words: int) -> Iterator[Pair]:
    """Pairs at random, each with some names that no text has had before."""
    chance = random.Random(0)
    while True:
        pair = chance.choice(pairs)
        names = ("".join(chance.choices(string.ascii_lowercase, k=10)) for _ in range(new_words))
        yield {**pair, "text": pair["text"] + "".join(f" So said {n.title()}." for n in names)}


def megabytes(pid: int) -> int:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1024


def report(what: str, answers: list[tuple[str, float]]) -> bool:
    statuses = Counter(status for status, _ in answers)
    times = sorted(milliseconds for _, milliseconds in answers)
    print(
        f"{what}: {dict(statuses)}; median {statistics.median(times):.1f} ms,"
        f" 99th percentile {times[len(times) * 99 // 100]:.1f} ms, worst {times[-1]:.1f} ms"
    )
    return set(statuses) <= {"200", "429"}


async def alone(port: int) -> bool:
    client = Client(port)
    answers = [await client.check(SHORT) for _ in range(500)]
    client.close()
    return report("One short pair", answers)


async def beside_a_long_text(port: int, pairs: list[Pair]) -> bool:
    text = "\n\n".join(pair["text"] for pair in pairs)
    text = (text * (LONG_BYTES // len(text) + 1))[:LONG_BYTES]
    client, other = Client(port), Client(port)
    long = asyncio.create_task(other.check({**SHORT, "text": text}))
    answers = []
    while not long.done():
        answers.append(await client.check(SHORT))
        await asyncio.sleep(0.01)
    client.close()
    other.close()
    return report("A text of 1.5 MB", [await long]) & report("A short pair beside it", answers)


async def crowd(port: int, pid: int, pairs: Iterator[Pair], clients: int, seconds: int) -> bool:
    answers: list[tuple[str, float]] = []
    start = time.perf_counter()

    async def ask(client: Client) -> None:
        while time.perf_counter() < start + seconds:
            answers.append(await client.check(next(pairs)))
        client.close()

    everyone = asyncio.gather(*(ask(Client(port)) for _ in range(clients)))
    print("| Second | Requests | Server's MB |\n|---:|---:|---:|")
    for _ in range(12):
        await asyncio.sleep(seconds / 12)
        print(f"| {time.perf_counter() - start:.0f} | {len(answers)} | {megabytes(pid)} |")
    await everyone
    rate = sum(status == "200" for status, _ in answers) / (time.perf_counter() - start)
    return report(f"{clients} clients, {rate:.0f} pairs a second", answers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rte", help="the program")
    parser.add_argument("pairs", help="RTE pairs in XML")
    parser.add_argument("--clients", type=int, default=64)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--new-words", type=int, default=1, help="never-seen words in each text")
    cut = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    args = parser.parse_args(sys.argv[1:cut])
    pairs = [
        {"text": pair.findtext("t", ""), "hypothesis": pair.findtext("h", "")}
        for pair in ElementTree.parse(args.pairs).iter("pair")
    ]
    command = [args.rte, "serve", "--port", "0", *sys.argv[cut + 1 :]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            port = int(server.stdout.readline().rsplit(":", 1)[1])
            stream = varied(pairs, args.new_words)
            passed = [
                asyncio.run(alone(port)),
                asyncio.run(crowd(port, server.pid, stream, args.clients, args.seconds)),
                asyncio.run(beside_a_long_text(port, pairs)),
            ]
        finally:
            server.terminate()
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()

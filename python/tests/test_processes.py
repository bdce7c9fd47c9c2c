"""Threads, pickling, forks, Ctrl-C, and the command that the wheel installs."""

import itertools
import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest
from conftest import COMMAND, DENIED, PAIRS, PROVED

import rte

ROW = json.dumps({"text": PROVED[0], "hypothesis": PROVED[1]}).encode() + b"\n"


def test_threads_share_an_engine(engine: rte.Engine, expected: list[Any]) -> None:
    with ThreadPoolExecutor(8) as threads:
        verdicts = threads.map(lambda pair: engine.check(*pair).to_dict(), PAIRS * 20)
        assert list(verdicts) == expected * 20


def test_python_runs_while_the_engine_waits(engine: rte.Engine, tmp_path: Path) -> None:
    os.mkfifo(pipe := tmp_path / "pipe.txt")
    with ThreadPoolExecutor() as threads:
        hits = threads.submit(engine.search, "X bought Y", pipe)
        pipe.write_text(PROVED[0])
        assert len(hits.result()) == 1


def test_a_pickle_keeps_the_options(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    engine = rte.Engine(db="own.db", without=["wordnet"])
    monkeypatch.chdir("/")
    copy = pickle.loads(pickle.dumps(engine))
    assert copy is pickle.loads(pickle.dumps(engine))
    assert str(tmp_path / "own.db") in repr(copy)
    verdict = copy.check(*PROVED)
    engine.close()
    assert verdict == engine.check(*PROVED) and verdict.basis == "estimate"


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_a_pool_of_processes(start: str, editable: rte.Engine, expected: list[Any]) -> None:
    with multiprocessing.get_context(start).Pool(2) as pool:
        verdicts = pool.starmap_async(editable.check, PAIRS[:4]).get(120)
    assert [verdict.to_dict() for verdict in verdicts] == expected[:4]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_forks_while_another_thread_judges(editable: rte.Engine) -> None:
    done = threading.Event()
    endless = itertools.takewhile(lambda _: not done.is_set(), itertools.repeat(DENIED))
    with ThreadPoolExecutor() as threads:
        busy = threads.submit(
            lambda: {it.label for it in editable.check_all(endless, batch_size=9)}
        )
        try:
            for number in range(5):
                rule = f"X acquires Y => X glorps{'a' * number} Y"
                child = multiprocessing.get_context("fork").Process(
                    target=editable.add_rules, args=[rule], daemon=True
                )
                child.start()
                child.join(120)
                assert child.exitcode == 0
        finally:
            done.set()
    assert busy.result() == {"contradiction"}
    assert len(editable.query("acquire", source="user")) == 5


@contextmanager
def interrupted(when: Callable[[], object]) -> Iterator[None]:
    """Expects the block to end by a Ctrl-C, which comes once `when` holds."""

    def press() -> None:
        while not when():
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Thread(target=press, daemon=True).start()
            yield
    finally:
        signal.signal(signal.SIGINT, before)


def test_ctrl_c_stops_a_batch(engine: rte.Engine) -> None:
    numbers = itertools.count()
    with interrupted(lambda: next(numbers) > 1500):
        engine.predict(PROVED for _ in numbers)
    assert engine.check(*PROVED).label == "entailment"


def test_ctrl_c_stops_a_search_without_hits(engine: rte.Engine, tmp_path: Path) -> None:
    os.mkfifo(pipe := tmp_path / "endless.jsonl")
    is_open = threading.Event()

    def write_until_closed() -> None:
        with pytest.raises(BrokenPipeError), pipe.open("wb", buffering=0) as file:
            while file.write(b'{"text": "It rained."}\n'):
                is_open.set()

    with ThreadPoolExecutor() as threads:
        writer = threads.submit(write_until_closed)
        with interrupted(is_open.is_set):
            engine.search("X bought Y", pipe)
        writer.result()


def test_ctrl_c_stops_indexing_which_can_go_on(engine: rte.Engine, tmp_path: Path) -> None:
    corpus, index, count = tmp_path / "rows.jsonl", tmp_path / "index.db", 30_000
    corpus.write_text("".join(f'{{"text": "Bus {number} left."}}\n' for number in range(count)))
    with interrupted((tmp_path / "index.db-lock").exists):
        engine.index(corpus, index)
    assert engine.index(corpus, index).read == 1
    assert len(engine.search(f"Bus {count - 1} left.", index=index)) == 1


def start(*words: str) -> "subprocess.Popen[bytes]":
    pipe = subprocess.PIPE
    # A shell has its background jobs ignore Ctrl-C, and a child would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen([COMMAND, *words], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0)
    signal.signal(signal.SIGINT, before)
    return process


def test_the_command_has_the_binarys_statuses() -> None:
    assert start("-V").communicate()[0].decode() == f"rte {rte.__version__}\n"
    for status, words in [(2, ["fly"]), (3, ["run", "-", "--require", "neutral"])]:
        assert subprocess.run([COMMAND, *words], input=ROW, check=False).returncode == status


def test_ctrl_c_ends_the_command_quietly() -> None:
    with start("run", "-") as process:
        assert process.stdin and process.stdout and process.stderr
        process.stdin.write(ROW)
        assert b"entailment" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (-signal.SIGINT, b"")


def test_a_closed_pipe_ends_the_command_quietly() -> None:
    with start("run", "-") as process:
        assert process.stdin and process.stdout and process.stderr
        process.stdout.close()
        process.stdin.write(ROW)
        assert (process.wait(60), process.stderr.read()) == (0, b"")


def test_http_gives_the_commands_verdicts(rows: list[Any], expected: list[Any]) -> None:
    with start("serve", "--port", "0", "--format", "jsonl") as server:
        try:
            assert server.stdout
            url = json.loads(server.stdout.readline())["url"]
            headers = {"Content-Type": "application/json"}
            request = urllib.request.Request(f"{url}/check", json.dumps(rows).encode(), headers)
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(request) as response:
                assert json.load(response) == expected
        finally:
            server.send_signal(signal.SIGINT)
        assert server.wait(60) == 0

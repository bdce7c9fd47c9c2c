"""Runs the binary on one input, within bounds, and checks how it ends."""

import filecmp
import os
import resource
import shutil
import sqlite3
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from .cases import MIB, Case, Reader

CPU_SECONDS = 20
WALL_SECONDS = 120
PEAK_BYTES = 1024 * MIB
# Only a safety net for the machine: the allocator reserves far more than it touches.
ADDRESS_BYTES = 8192 * MIB


@dataclass(frozen=True)
class Ending:
    status: int
    output: str
    cpu_seconds: float
    peak_bytes: int


class Bench:
    """Runs the binary, each time in a new folder, with a copy of the rules if it may change them."""

    def __init__(self, rte: Path, scratch: Path) -> None:
        self.rte, self.scratch, self.rules = rte, scratch, scratch / "rules.db"
        self.prepare("setup")
        settle(self.rules)

    def prepare(self, command: str, given: bytes = b"") -> bytes:
        words = [str(self.rte), *command.split(), "--db", str(self.rules), "--no-cache"]
        return subprocess.check_output(words, input=given, cwd=self.scratch, stderr=subprocess.PIPE)

    def check(self, reader: Reader, case: Case) -> tuple[Ending, list[str]]:
        """How the command ends on this input, and what is wrong with that."""
        writes = reader.command.startswith(("import", "learn"))
        with tempfile.TemporaryDirectory(dir=self.scratch) as name:
            here = Path(name)
            lay_out(here, reader, case)
            rules = Path(shutil.copy(self.rules, here)) if writes else self.rules
            words = [str(self.rte), *reader.command.split(), "--db", str(rules)]
            ending = run([*words, "--no-cache", "--threads", "2"], here)
            faults = list(violations(reader, case, ending))
            if writes and ending.status != 0:
                settle(rules)
                if not filecmp.cmp(rules, self.rules, shallow=False):
                    faults.append("the database has changed")
        return ending, faults


def lay_out(here: Path, reader: Reader, case: Case) -> None:
    files = {**reader.beside, "outside.txt": b"An external entity must not read this."}
    files.pop(reader.file, None)
    if case.content is None:
        (here / reader.file).mkdir(parents=True)
    else:
        files[reader.file] = case.content()
    for name, content in files.items():
        (here / name).parent.mkdir(exist_ok=True)
        (here / name).write_bytes(content)


def settle(database: Path) -> None:
    """Moves whatever was committed from the write-ahead log into the file."""
    with closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def run(words: list[str], here: Path) -> Ending:
    with tempfile.TemporaryFile(dir=here) as output:
        process = subprocess.Popen(
            words, cwd=here, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        resource.prlimit(process.pid, resource.RLIMIT_AS, (ADDRESS_BYTES, ADDRESS_BYTES))
        timer = threading.Timer(WALL_SECONDS, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        timer.cancel()
        output.seek(0)
        said = output.read(MIB).decode(errors="replace")
    return Ending(process.returncode, said, usage.ru_utime + usage.ru_stime, usage.ru_maxrss << 10)


def violations(reader: Reader, case: Case, ending: Ending) -> Iterator[str]:
    # A fault of a source in several files may show in any of them.
    names = [Path(file).parts[0] for file in (reader.file, *reader.beside)]
    if ending.status not in (0, 1, 2) or "panicked" in ending.output:
        yield f"it ended with {ending.status}"
    elif ending.status != 0 and not any(name in ending.output for name in names):
        yield "the error does not name the file"
    if case.cause is not None and (ending.status == 0 or case.cause not in ending.output):
        yield f"it was not refused for `{case.cause}`"
    if ending.peak_bytes > PEAK_BYTES:
        yield f"it took {ending.peak_bytes // MIB} MiB"

"""SIGKILL at random moments of each command that writes."""

import signal
import time
from functools import partial
from random import Random

from .changes import Change, changes
from .rig import Rig, Violation, finish, leftovers, require

ATTEMPTS = 30


def run(rig: Rig, chance: Random, rounds: int) -> None:
    for change in changes(rig):
        trial = partial(kill, rig, chance, change, min(duration(rig, change) for _ in range(2)))
        rig.count(
            f"Kill: {change.name}", [trial] * max(1, rounds // 2 if change.is_slow else rounds)
        )


def duration(rig: Rig, change: Change) -> float:
    home, start = change.home(rig), time.monotonic()
    home.output(*change.command)
    return time.monotonic() - start


def kill(rig: Rig, chance: Random, change: Change, seconds: float) -> str:
    for _ in range(ATTEMPTS):
        home = change.home(rig)
        process = home.start(*change.command)
        # Half of the kills are aimed at the end, where the commit is.
        time.sleep(seconds * chance.uniform(chance.choice([0, 0.8]), 1.1))
        process.kill()
        ended = finish(process)
        if ended.returncode == -signal.SIGKILL:
            rig.kills += 1
            require(len(leftovers(home.path)) <= 2, f"left behind: {leftovers(home.path)}")
            state = change.inspect(home)
            change.complete(home)
            return state
        require(ended.returncode == 0, ended.stderr)
    raise Violation("no kill landed before the command ended")

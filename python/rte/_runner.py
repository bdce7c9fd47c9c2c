"""Starts native engines when they are needed, and closes them all before a fork.

Threads do not survive a fork, and an open SQLite connection must not cross one. So a fork waits for
the work in hand and closes every engine; parent and child each start theirs again on its next use.
"""

import os
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakSet

from . import _native

T = TypeVar("T")

# Time for a closed engine's threads to end, so that none holds a lock of the allocator at the fork.
_THREAD_EXIT_SECONDS = 0.02

_lock = threading.RLock()
_started: WeakSet["Runner"] = WeakSet()


class Runner:
    """Hands work to a native engine."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._settings = _native.Settings(options)
        self._engine: _native.Engine | None = None

    def start(self) -> None:
        self.submit(lambda engine: None)

    def submit(self, work: Callable[[_native.Engine], T]) -> T:
        """Calls `work`, which is to begin a job and not wait for it."""
        with _lock:
            if self._engine is None:
                self._engine = finish(self._settings.start())
                _started.add(self)
            return work(self._engine)

    def run(self, work: Callable[[_native.Engine], "_native.Job[T]"]) -> T:
        return finish(self.submit(work))

    def close(self) -> None:
        with _lock:
            self._engine = None
            _started.discard(self)


def finish(job: "_native.Job[T]", tick: Callable[[], object] = lambda: None) -> T:
    """Waits for a job without the GIL. An interruption asks it to stop."""
    try:
        while not job.wait():
            tick()
    finally:
        job.stop()
    return job.take()


def _before_fork() -> None:
    _lock.acquire()
    _native.wait_for_all()
    if runners := list(_started):
        for runner in runners:
            runner.close()
        time.sleep(_THREAD_EXIT_SECONDS)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_lock.release, after_in_child=_lock.release
    )

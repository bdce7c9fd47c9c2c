"""The one entry point."""

from __future__ import annotations

import errno
import functools
import json
import operator
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, Self, Unpack, overload

from . import _pairs
from ._options import Options, Path, settled
from ._pairs import Pair, Pairs, Text
from ._results import Count, Failure, Hit, Indexed, Label, Rule, Verdict
from ._runner import Runner, finish

# NumPy and tqdm are imported where they are used, so that the `rte` command starts quickly.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

LABELS: tuple[Label, ...] = ("contradiction", "entailment", "neutral")
"""The columns of `Engine.predict`."""

Paths = Path | Iterable[Path]


class Engine:
    """Judges whether texts support hypotheses. Share one between threads, or pickle it."""

    def __init__(self, **options: Unpack[Options]) -> None:
        """The first start installs the parser's model and creates the rule database."""
        self._configure(settled(options))
        self._runner.start()

    def _configure(self, options: dict[str, Any]) -> None:
        self._options, self._runner = options, Runner(options)

    def __repr__(self) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in self._options.items())
        return f"rte.Engine({given})"

    def __reduce__(self) -> tuple[Callable[..., Engine], tuple[tuple[str, Any], ...]]:
        return shared, tuple(sorted(self._options.items()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the threads, files and memory. A later call starts the engine again."""
        self._runner.close()

    def check(self, text: Text, hypothesis: str) -> Verdict:
        """Judges a hypothesis against a text, or against a list of passages."""
        row = _pairs.encode((text, hypothesis))
        [answer] = self._runner.run(lambda engine: engine.check_all([row]))
        if isinstance(answer, Exception):
            raise answer
        return Verdict.from_dict(json.loads(answer))

    @overload
    def check_all(
        self,
        pairs: Pairs,
        *,
        errors: Literal["raise"] = "raise",
        progress: bool = False,
        batch_size: int = ...,
    ) -> Iterator[Verdict]: ...
    @overload
    def check_all(
        self,
        pairs: Pairs,
        *,
        errors: Literal["return"],
        progress: bool = False,
        batch_size: int = ...,
    ) -> Iterator[Verdict | Failure]: ...
    def check_all(
        self,
        pairs: Pairs,
        *,
        errors: Literal["raise", "return"] = "raise",
        progress: bool = False,
        batch_size: int = _pairs.BATCH_SIZE,
    ) -> Iterator[Verdict | Failure]:
        """Judges pairs in parallel and yields the verdicts in order, at most two batches behind.

        A pair that fails raises an exception that names its index, or with `errors="return"` gives
        a `Failure` in its place.
        """
        if errors not in ("raise", "return"):
            raise ValueError(f"errors must be 'raise' or 'return', not {errors!r}")
        answers = self._answers(pairs, progress, _count("batch_size", batch_size, least=1))

        def result(index: int, answer: str | Exception) -> Verdict | Failure:
            if isinstance(answer, Exception) and errors == "return":
                return Failure(index, answer)
            return Verdict.from_dict(_loaded(index, answer))

        return (result(index, answer) for index, answer in answers)

    def predict(
        self,
        inputs: Pairs | Pair,
        *,
        batch_size: int = _pairs.BATCH_SIZE,
        show_progress_bar: bool | None = None,
        apply_softmax: bool | None = False,
        convert_to_numpy: Literal[True] = True,
    ) -> NDArray[np.float32]:
        """Scores pairs as sentence-transformers' `CrossEncoder.predict` does with an NLI model.

        A list of pairs gives a row for each, with the columns `LABELS`, and a single pair gives one
        row. The scores are logits, or with `apply_softmax` probabilities.
        """
        import numpy as np

        if not convert_to_numpy:
            raise ValueError("predict gives NumPy arrays only; torch.from_numpy converts them")
        pairs: Any = inputs
        is_single = _pairs.is_single(pairs)
        # A size that suits a GPU's memory would starve the threads.
        size = max(_count("batch_size", batch_size, least=1), _pairs.BATCH_SIZE)
        answers = self._answers([pairs] if is_single else pairs, bool(show_progress_bar), size)
        columns = operator.itemgetter(*LABELS)
        rows = (columns(_loaded(*answer)["probabilities"]) for answer in answers)
        scores: Any = np.fromiter(rows, np.dtype((np.float32, len(LABELS))))
        if not apply_softmax:
            scores = np.log(np.maximum(scores, np.finfo(np.float32).tiny))
        result: NDArray[np.float32] = scores[0] if is_single else scores
        return result

    def _answers(
        self, pairs: Pairs, progress: bool, batch_size: int
    ) -> Iterable[tuple[int, str | Exception]]:
        answers: Iterable[str | Exception] = _pairs.judge(
            self._runner, _pairs.rows(pairs), batch_size
        )
        if progress:
            from tqdm.auto import tqdm

            answers = tqdm(answers, total=operator.length_hint(pairs) or None, unit=" pairs")
        return enumerate(answers)

    def query(
        self,
        lemma: str,
        *,
        pos: str | None = None,
        source: str | None = None,
        reverse: bool = False,
        limit: int = 50,
    ) -> list[Rule]:
        """The rules of a word, the most confident first; with `reverse`, those that lead to it."""
        limit = _count("limit", limit, least=1)
        found = self._runner.run(lambda engine: engine.query(lemma, pos, source, reverse, limit))
        return [Rule.from_dict(rule) for rule in json.loads(found)]

    def add_rules(self, *rules: str) -> list[Rule]:
        """Stores rules such as "X acquires Y => X owns Y" in the database, all or none."""
        stored = self._runner.run(lambda engine: engine.add_rules(list(rules)))
        return [Rule.from_dict(rule) for rule in json.loads(stored)]

    def remove_rules(self, *rules: str | Rule) -> None:
        """Deletes rules of your own, given as they are or by their ids."""
        self._runner.run(lambda engine: engine.remove_rules(_ids(rules)))

    def disable_rules(self, *rules: str | Rule) -> None:
        """Stops using rules of any source."""
        self._runner.run(lambda engine: engine.disable_rules(_ids(rules)))

    def enable_rules(self, *rules: str | Rule) -> None:
        """Uses disabled rules again."""
        self._runner.run(lambda engine: engine.enable_rules(_ids(rules)))

    def index(
        self, paths: Paths, index: Path, *, encoding: str | None = None, progress: bool = False
    ) -> Indexed:
        """Parses files and folders into an index, or brings one up to date.

        What cannot be read gives a warning. After an interruption, the next run goes on from there.
        """
        from tqdm.auto import tqdm

        names = _names(paths)
        # Naming a path that is gone is how its files are dropped from an index.
        if not os.path.exists(index):
            _require(names)
        job = self._runner.submit(lambda engine: engine.index(index, (names, encoding)))
        with tqdm(unit=" sentences", disable=not progress) as bar:
            try:
                answer = finish(job, lambda: bar.update(job.progress() - bar.n))
            except KeyboardInterrupt:
                # Until it has stopped, it holds the index's lock.
                finish(job)
                raise
            bar.update(job.progress() - bar.n)
        return Indexed.from_dict(_warned(answer))

    def search(
        self,
        statement: str,
        paths: Paths | None = None,
        *,
        index: Path | None = None,
        contradicts: bool = False,
        likely: bool = False,
        limit: int | None = None,
        encoding: str | None = None,
    ) -> list[Hit]:
        """The sentences that entail a statement such as "X acquired Y", in files or in an index."""
        limit = None if limit is None else _count("limit", limit, least=0)
        asked = {"contradicts": contradicts, "likely": likely, "limit": limit, "by": None}
        answer = self._search(statement, paths, index, encoding, asked)
        return [Hit.from_dict(hit) for hit in _warned(answer)]

    def count(
        self,
        statement: str,
        paths: Paths | None = None,
        *,
        index: Path | None = None,
        by: str | Sequence[str] = (),
        contradicts: bool = False,
        likely: bool = False,
        encoding: str | None = None,
    ) -> list[Count]:
        """Counts the hits of `search` by some variables, or by all; the largest group is first."""
        variables = [by] if isinstance(by, str) else list(by)
        asked = {"contradicts": contradicts, "likely": likely, "limit": None, "by": variables}
        answer = self._search(statement, paths, index, encoding, asked)
        return [Count.from_dict(count) for count in _warned(answer)]

    def _search(
        self,
        statement: str,
        paths: Paths | None,
        index: Path | None,
        encoding: str | None,
        asked: dict[str, Any],
    ) -> tuple[str, list[str]]:
        if (paths is None) == (index is None):
            raise TypeError("give either paths or index=")
        names = [] if paths is None else _names(paths)
        _require(names)
        files = (names, encoding)
        return self._runner.run(lambda engine: engine.search(statement, index, files, **asked))


@functools.lru_cache(maxsize=4)
def shared(*options: tuple[str, Any]) -> Engine:
    """This process's engine with some settled options, which starts on its first use.

    A worker is sent the engine again with each task, and should start it only once.
    """
    engine = Engine.__new__(Engine)
    engine._configure(dict(options))
    return engine


def _loaded(index: int, answer: str | Exception) -> Any:
    if isinstance(answer, Exception):
        raise type(answer)(f"pair {index}: {answer}") from None
    return json.loads(answer)


def _warned(answer: tuple[str, list[str]]) -> Any:
    result, faults = answer
    for fault in faults:
        warnings.warn(fault, stacklevel=3)
    return json.loads(result)


def _count(name: str, number: int, *, least: int) -> int:
    if not hasattr(number, "__index__"):
        raise TypeError(f"{name} is a whole number, not {type(number).__name__}")
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    return min(operator.index(number), sys.maxsize)


def _ids(rules: Iterable[str | Rule]) -> list[str]:
    return [rule.id if isinstance(rule, Rule) else rule for rule in rules]


def _names(paths: Paths) -> list[str]:
    is_one = isinstance(paths, str | bytes | os.PathLike)
    several: Any = [paths] if is_one else paths
    return [os.fsdecode(path) for path in several]


def _require(names: list[str]) -> None:
    for name in names:
        if not os.path.exists(name):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)

"""Takes pairs in the shapes that Python code has them in, and streams them through an engine."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NotRequired, TypeAlias, TypedDict

from ._runner import Runner, finish

BATCH_SIZE = 512
# A batch ends at this size too, so that memory stays flat over long documents.
_BATCH_BYTES = 4 << 20


class Passage(TypedDict):
    """A part of a text. Evidence cites its id, or else its position from 0."""

    text: str
    id: NotRequired[str | int]


Text: TypeAlias = str | Sequence[str | Passage]
Pair: TypeAlias = Sequence[Text] | Mapping[str, Any]
"""`(text, hypothesis)`, or a mapping with those two keys."""


def _listed(value: Any) -> Any:
    """An array of NumPy or pandas, or a number from one, in Python's own types."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"a text is a string or a list of passages, not {type(value).__name__}")
    return value.tolist()


_to_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_listed).encode


def is_single(inputs: Any) -> bool:
    """Whether this is one pair and not several, none of which would be a string."""
    if isinstance(inputs, Mapping):
        return True
    is_flat = isinstance(inputs, Sequence) or getattr(inputs, "ndim", None) == 1
    return is_flat and len(inputs) == 2 and isinstance(list(inputs)[1], str)


def rows(pairs: Any) -> Any:
    """A DataFrame of pandas iterates over the names of its columns, so its rows are taken."""
    if not hasattr(pairs, "itertuples"):
        return iter(pairs)
    if {"text", "hypothesis"} <= set(pairs.columns):
        pairs = pairs[["text", "hypothesis"]]
    return iter(pairs.itertuples(index=False, name=None))


def encode(pair: Any) -> bytes:
    """A pair as the native engine takes it."""
    if isinstance(pair, Mapping):
        pair = pair.get("text"), pair.get("hypothesis")
    if isinstance(pair, str | bytes) or not hasattr(pair, "__len__") or len(pair) != 2:
        raise TypeError("a pair is (text, hypothesis), or a mapping with those two keys")
    text, hypothesis = pair
    if isinstance(text, bytes) or not isinstance(text, Sequence):
        text = _listed(text)
    if not isinstance(hypothesis, str):
        raise TypeError(f"a hypothesis is a string, not {type(hypothesis).__name__}")
    try:
        return _to_json((text, hypothesis)).encode()
    except UnicodeEncodeError:
        raise ValueError("the pair has a lone surrogate, which is no character") from None


def judge(runner: Runner, pairs: Iterable[Pair], batch_size: int) -> Iterator[str | Exception]:
    """The verdict of each pair in JSON, or why it has none.

    A batch is begun before the one ahead of it is given out, so that the threads are never idle.
    """
    ahead: Iterator[str | Exception] = iter(())
    for batch in _batches(pairs, batch_size):
        begun = _begin(runner, batch)
        yield from ahead
        ahead = begun
    yield from ahead


def _begin(runner: Runner, batch: list[bytes | Exception]) -> Iterator[str | Exception]:
    rows = [row for row in batch if isinstance(row, bytes)]
    job = runner.submit(lambda engine: engine.check_all(rows))

    def answers() -> Iterator[str | Exception]:
        judged = iter(finish(job))
        for row in batch:
            yield next(judged) if isinstance(row, bytes) else row

    return answers()


def _batches(pairs: Iterable[Pair], size: int) -> Iterator[list[bytes | Exception]]:
    batch: list[bytes | Exception] = []
    weight = 0
    for pair in pairs:
        try:
            batch.append(row := encode(pair))
            weight += len(row)
        except (TypeError, ValueError) as error:
            batch.append(error)
        if len(batch) >= size or weight >= _BATCH_BYTES:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch

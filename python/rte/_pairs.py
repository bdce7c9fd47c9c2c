"""Takes pairs in the shapes that Python code has them in, and streams them through an engine."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NotRequired, Protocol, TypeAlias, TypedDict

from ._runner import Runner, finish

BATCH_SIZE = 512
# A batch ends at this size too, so that memory stays flat over long documents.
_BATCH_BYTES = 4 << 20
_TEXT_NAMES = ("text", "premise")


class Passage(TypedDict):
    """A part of a text. Evidence cites its id, or else its position from 0."""

    text: str
    id: NotRequired[str | int]


Text: TypeAlias = str | Sequence[str | Passage]
Pair: TypeAlias = Sequence[Text] | Mapping[str, Any]
"""`(text, hypothesis)`, or a mapping with those two keys; `premise` will do for `text`."""


class Frame(Protocol):
    """A DataFrame of pandas, which need not be installed."""

    def itertuples(self) -> Any: ...


Pairs: TypeAlias = Iterable[Pair] | Frame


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
    if isinstance(pairs, str | bytes | Mapping):
        raise TypeError(f"expected an iterable of pairs, not {type(pairs).__name__}")
    if not hasattr(pairs, "itertuples"):
        return iter(pairs)
    return iter(pairs[_keys(pairs.columns, unnamed=True)].itertuples(index=False, name=None))


def _keys(names: Iterable[Any], *, unnamed: bool) -> list[Any]:
    """Which names are those of the text and the hypothesis, in any letter case.

    With `unnamed`, two others count in their order. Beside a known name that would be a guess.
    """
    names = list(names)
    known = {str(name).lower(): name for name in names}
    texts = [known[name] for name in _TEXT_NAMES if name in known]
    if texts and "hypothesis" in known:
        return [texts[0], known["hypothesis"]]
    if unnamed and len(names) == 2 and not texts and "hypothesis" not in known:
        return names
    raise TypeError(f"expected the names `text` and `hypothesis`, but there are {names}")


def _parts(pair: Any) -> Any:
    # A row of pandas has names as a mapping has, or else numbers.
    if hasattr(pair, "keys"):
        return [pair[key] for key in _keys(pair.keys(), unnamed=not isinstance(pair, Mapping))]
    is_ordered = hasattr(pair, "__getitem__") and not isinstance(pair, str | bytes)
    if not is_ordered or not hasattr(pair, "__len__") or len(pair) != 2:
        raise TypeError("a pair is (text, hypothesis), or a mapping with those two keys")
    return pair


def encode(pair: Any) -> bytes:
    """A pair as the native engine takes it."""
    text, hypothesis = _parts(pair)
    if isinstance(text, bytes) or not isinstance(text, Sequence):
        text = _listed(text)
    if not isinstance(hypothesis, str):
        raise TypeError(f"a hypothesis is a string, not {type(hypothesis).__name__}")
    try:
        return _to_json((text, hypothesis)).encode()
    except UnicodeEncodeError:
        raise ValueError("the pair has a lone surrogate, which is no character") from None
    except RecursionError:
        raise ValueError("the passages are nested too deeply") from None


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

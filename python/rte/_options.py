"""The settings of an engine. `src/settings.rs` reads them, and the defaults are the library's."""

import os
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, TypedDict

Path: TypeAlias = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """The keyword arguments of `Engine`, named as the command's flags. None means the default."""

    home: Path | None
    """The folder of the default database, the parser's model and the cache. Default: RTE_HOME."""
    db: Path | None
    """The rule database, created if missing."""
    models: Path | None
    """A folder that holds the parser's model. Default: RTE_MODELS, or else it is installed."""
    model: Path | None
    """A classifier from `rte train`."""
    judge: bool | Path | None
    """A cross-encoder for the claims that have no proof: True, a model's name, or a folder."""
    method: Literal["combined", "forest", "relations", "clipping"] | None
    lang: Literal["auto", "en", "zh"] | None
    threshold: float | None
    """The probability from which an estimate is an entailment."""
    without: str | Sequence[str] | None
    """Sources of rules to leave out, or `syntactic`, `polarity`, `coreference` or `all`."""
    cache: bool | None
    """Whether parses and closures are kept on disk."""
    threads: int | None
    """Default: one for each core."""


def settled(options: Options) -> dict[str, Any]:
    """The options that were given, hashable and independent of the working folder."""
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    for name, value in given.items():
        if Options.__annotations__.get(name) == Path | None:
            given[name] = os.path.abspath(os.path.expanduser(value))
        elif name == "judge" and not isinstance(value, bool):
            folder = os.path.abspath(os.path.expanduser(value))
            given[name] = folder if os.path.isdir(folder) else os.fspath(value)
        elif name == "without":
            given[name] = tuple(value.split(",") if isinstance(value, str) else value)
    return given

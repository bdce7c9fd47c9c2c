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


_KINDS = Options.__annotations__


def settled(options: Options) -> dict[str, Any]:
    """The options that were given, hashable and independent of the working folder."""
    given = {}
    for name, value in options.items():
        if name not in _KINDS:
            raise TypeError(f"no option is named `{name}`; these are: {', '.join(_KINDS)}")
        try:
            if value is not None:
                given[name] = _settled(name, value)
        except TypeError as cause:
            raise TypeError(f"the option `{name}`: {cause}") from None
    return given


def _settled(name: str, value: Any) -> Any:
    if name == "without":
        return tuple(value.split(",") if isinstance(value, str) else value)
    if name == "judge" and not isinstance(value, bool):
        return _absolute(value) if os.path.isdir(_absolute(value)) else os.fspath(value)
    return _absolute(value) if _KINDS[name] == Path | None else value


def _absolute(path: Path) -> str:
    return os.path.abspath(os.path.expanduser(path))

"""What an engine gives back: frozen objects with the fields of the command's JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, Self, TypeAlias

from . import _html

Label: TypeAlias = Literal["entailment", "neutral", "contradiction"]
Basis: TypeAlias = Literal["proof", "estimate", "judge"]
Json: TypeAlias = dict[str, Any]


class _FrozenMap(Mapping[str, Any]):
    """Unlike `types.MappingProxyType`, it can be pickled and hashed."""

    __slots__ = ("_items",)

    def __init__(self, items: Json) -> None:
        self._items = {name: _frozen(value) for name, value in items.items()}

    def __getitem__(self, name: str) -> Any:
        return self._items[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return _FrozenMap(value)
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _plain(value: Any) -> Any:
    if isinstance(value, _Record):
        return value.to_dict()
    if isinstance(value, _FrozenMap):
        return {name: _plain(item) for name, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, tuple) else value


@dataclass(frozen=True, slots=True)
class _Record:
    def to_dict(self) -> Json:
        """The object as `--format jsonl` prints it."""
        values = ((own.name, getattr(self, own.name)) for own in fields(self))
        return {name: _plain(value) for name, value in values if value is not None}

    @classmethod
    def from_dict(cls, data: Json) -> Self:
        """The reverse of `to_dict`."""
        return cls(**{name: _frozen(value) for name, value in data.items()})


@dataclass(frozen=True, slots=True)
class Probabilities(_Record):
    """The probability of each label. They add up to one."""

    entailment: float
    neutral: float
    contradiction: float


@dataclass(frozen=True, slots=True)
class Excerpt(_Record):
    """A stretch of the hypothesis: `hypothesis[slice(*span)] == text`."""

    text: str
    span: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Evidence(_Record):
    """A sentence of the text, the id of its passage, and its place in that."""

    passage: str
    text: str
    span: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Step(_Record):
    """A step of a proof, and the sentence after it."""

    rule_id: str
    rule: str
    source: str
    sentence: str


@dataclass(frozen=True, slots=True)
class Claim(_Record):
    """The verdict on one sentence of the hypothesis."""

    text: str
    span: tuple[int, int]
    label: Label | Literal["skipped"]
    basis: Basis
    probabilities: Probabilities
    evidence: tuple[Evidence, ...]
    unsupported: tuple[Excerpt, ...]
    steps: tuple[Step, ...]
    relations: Mapping[str, Any] | None = field(default=None, repr=False)
    clipping: Mapping[str, Any] | None = field(default=None, repr=False)
    judge: Mapping[str, Any] | None = field(default=None, repr=False)

    @classmethod
    def from_dict(cls, data: Json) -> Self:
        # Spelled out, since a batch spends most of its time in Python here.
        return cls(
            data["text"],
            tuple(data["span"]),
            data["label"],
            data["basis"],
            Probabilities(**data["probabilities"]),
            tuple(
                [Evidence(it["passage"], it["text"], tuple(it["span"])) for it in data["evidence"]]
            ),
            tuple([Excerpt(it["text"], tuple(it["span"])) for it in data["unsupported"]]),
            tuple([Step(**step) for step in data["steps"]]),
            _frozen(data.get("relations")),
            _frozen(data.get("clipping")),
            _frozen(data.get("judge")),
        )

    def _repr_html_(self) -> str:
        return _html.claim(self)


@dataclass(frozen=True, slots=True)
class Verdict(_Record):
    """Whether a text supports a hypothesis, claim by claim."""

    label: Label
    basis: Basis
    probabilities: Probabilities
    budget_hit: bool
    claims: tuple[Claim, ...]

    @classmethod
    def from_dict(cls, data: Json) -> Self:
        return cls(
            data["label"],
            data["basis"],
            Probabilities(**data["probabilities"]),
            data["budget_hit"],
            tuple([Claim.from_dict(claim) for claim in data["claims"]]),
        )

    def _repr_html_(self) -> str:
        return _html.verdict(self)


@dataclass(frozen=True, slots=True)
class Failure:
    """A pair of a batch that has no verdict: its position from 0, and why."""

    index: int
    error: Exception

    def to_dict(self) -> Json:
        return {"error": str(self.error)}


@dataclass(frozen=True, slots=True)
class Rule(_Record):
    """A rule in its notation. Only a trusted one may be a step of a proof."""

    id: str
    rule: str
    source: str
    relation: str
    confidence: float
    trusted: bool


@dataclass(frozen=True, slots=True)
class Hit(_Record):
    """A sentence that entails a statement or contradicts it, and what fills the variables."""

    file: str
    line: int
    sentence: str
    bindings: Mapping[str, str]
    label: Label
    basis: Basis
    probability: float
    steps: tuple[Step, ...]

    @classmethod
    def from_dict(cls, data: Json) -> Self:
        steps = tuple(Step(**step) for step in data["steps"])
        converted: Json = {"bindings": _frozen(data["bindings"]), "steps": steps}
        return cls(**data | converted)

    def _repr_html_(self) -> str:
        return _html.hit(self)


@dataclass(frozen=True, slots=True)
class Count(_Record):
    """How many hits fill the variables in one way."""

    bindings: Mapping[str, str]
    count: int


@dataclass(frozen=True, slots=True)
class Indexed(_Record):
    """How many files a run of indexing read, left and dropped, and how many sentences it parsed."""

    read: int
    unchanged: int
    dropped: int
    sentences: int

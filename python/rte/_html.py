"""How results look in a notebook. Every string goes through `_tag`, which escapes it."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._results import Claim, Hit, Step, Verdict

# Translucent, so that they suit light and dark themes alike.
_COLOURS = {"entailment": "#2da44e", "neutral": "#d4a72c", "contradiction": "#e5534b"}
_FAINT = "opacity:.7"


class _Markup(str):
    """HTML, as opposed to text."""


def _tag(name: str, *parts: str, style: str = "") -> _Markup:
    inner = "".join(part if isinstance(part, _Markup) else escape(part) for part in parts)
    attribute = f' style="{style}"' if style else ""
    # The classes keep MathJax from taking what lies between two dollar signs for a formula.
    if name == "div":
        attribute += ' class="tex2jax_ignore mathjax_ignore"'
    return _Markup(f"<{name}{attribute}>{inner}</{name}>")


def _colour(label: str) -> str:
    return _COLOURS.get(label, "#888888")


def _heading(label: str, basis: str, probability: float) -> _Markup:
    badge = _tag("b", label, style=f"background:{_colour(label)}44;padding:0 .3em")
    return _tag("span", badge, f" ({basis}, {probability:.2f})")


def _card(label: str, *parts: str) -> _Markup:
    style = f"border-left:4px solid {_colour(label)};padding-left:.6em;margin:.5em 0"
    return _tag("div", *parts, style=style)


def _steps(steps: tuple[Step, ...]) -> str:
    items = [
        _tag("li", step.sentence, " ", _tag("code", step.rule_id, style=_FAINT)) for step in steps
    ]
    return _tag("ol", *items, style="margin:.2em 0") if items else ""


def _marked(own: Claim) -> _Markup:
    """A claim in its colour, with the words that lack support underlined."""
    parts: list[str] = []
    at = 0
    for span in sorted(excerpt.span for excerpt in own.unsupported):
        start, end = (max(at, offset - own.span[0]) for offset in span)
        parts += [own.text[at:start], _tag("u", own.text[start:end])]
        at = end
    return _tag("span", *parts, own.text[at:], style=f"background:{_colour(own.label)}33")


def claim(own: Claim) -> str:
    if own.label == "skipped":
        return _card(own.label, _tag("span", own.text, " (skipped)", style=_FAINT))
    heading = _heading(own.label, own.basis, getattr(own.probabilities, own.label))
    evidence = [
        _tag("div", _tag("span", f"evidence [{it.passage}] ", style=_FAINT), it.text)
        for it in own.evidence
    ]
    return _card(own.label, _tag("div", _marked(own), " ", heading), *evidence, _steps(own.steps))


def verdict(own: Verdict) -> str:
    heading = _heading(own.label, own.basis, getattr(own.probabilities, own.label))
    cut = " The search was cut short, so a proof may have been missed." if own.budget_hit else ""
    return _tag("div", heading, cut, *map(claim, own.claims))


def hit(own: Hit) -> str:
    place = _tag("span", f" {own.file}:{own.line}", style=_FAINT)
    bindings = [_tag("div", _tag("b", name), f" = {it}") for name, it in own.bindings.items()]
    heading = _tag("div", _heading(own.label, own.basis, own.probability), place)
    return _card(own.label, heading, _tag("div", own.sentence), *bindings, _steps(own.steps))

"""Textual entailment with proofs: does this text support this claim, and why?

>>> import rte
>>> verdict = rte.Engine().check("A museum bought it.", "A museum purchased it.")
>>> verdict.label, verdict.basis
('entailment', 'proof')
"""

from . import _native
from ._engine import LABELS, Engine
from ._options import Options
from ._pairs import Pair, Passage, Text
from ._results import (
    Basis,
    Claim,
    Count,
    Evidence,
    Excerpt,
    Failure,
    Hit,
    Indexed,
    Label,
    Probabilities,
    Rule,
    Step,
    Verdict,
)

__version__: str = _native.VERSION
__all__ = [
    "LABELS",
    "Basis",
    "Claim",
    "Count",
    "Engine",
    "Evidence",
    "Excerpt",
    "Failure",
    "Hit",
    "Indexed",
    "Label",
    "Options",
    "Pair",
    "Passage",
    "Probabilities",
    "Rule",
    "Step",
    "Text",
    "Verdict",
]

_native.set_library(_native.__file__)

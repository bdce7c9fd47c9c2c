"""Single pairs, batches, scores, options and rules."""

import dataclasses
import itertools
import pickle
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from conftest import DENIED, PAIRS, PASSAGES, PROVED, ROOT, UNRELATED, Run, without_ids

import rte


def test_the_readme_example_prints_what_it_says(tmp_path: Path) -> None:
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, text=True)
    promised = re.findall(r"print\(.*  # (.*)", example)
    assert promised and printed.splitlines() == promised


def test_verdicts_are_those_of_the_command(engine: rte.Engine, expected: list[Any]) -> None:
    assert [engine.check(*pair).to_dict() for pair in PAIRS] == expected
    assert [verdict.to_dict() for verdict in engine.check_all(PAIRS, batch_size=4)] == expected


@pytest.mark.parametrize("method", ["forest", "relations", "clipping"])
def test_other_methods_match_the_command(method: Any, command: Run, rows: list[Any]) -> None:
    verdicts = list(rte.Engine(method=method, threshold=0.3, without="wordnet").check_all(rows))
    flags = ["--method", method, "--threshold", "0.3", "--without", "wordnet"]
    printed = without_ids(command("run", "-", *flags, rows=rows))
    assert [verdict.to_dict() for verdict in verdicts] == printed
    assert set(pickle.loads(pickle.dumps(verdicts))) == set(verdicts)


def test_a_verdict_is_frozen_and_cites_its_passage(engine: rte.Engine) -> None:
    verdict = engine.check(PASSAGES, "Bolt was acquired by Acme.")
    assert verdict.claims[0].evidence == (rte.Evidence("news", "Acme acquired Bolt.", (0, 19)),)
    assert rte.Verdict.from_dict(verdict.to_dict()) == verdict
    with pytest.raises(dataclasses.FrozenInstanceError):
        verdict.label = "neutral"  # type: ignore[misc]


def test_html_marks_unsupported_words_and_escapes_everything(engine: rte.Engine) -> None:
    assert (
        "<u>dog</u>"
        in engine.check("It rained. A cat slept.", "It rained. A dog slept.")._repr_html_()
    )
    bad = '<img src=x onerror="alert(1)">'
    verdict = engine.check(*PROVED)
    step = rte.Step(bad, bad, bad, bad)
    claim = dataclasses.replace(
        verdict.claims[0],
        text=bad,
        evidence=(rte.Evidence(bad, bad, (0, 1)),),
        unsupported=(rte.Excerpt("<img", (0, 4)),),
        steps=(step,),
    )
    skipped = dataclasses.replace(claim, label="skipped")
    hit = rte.Hit(bad, 1, bad, {bad: bad}, "entailment", "proof", 1.0, (step,))
    for shown in (dataclasses.replace(verdict, claims=(claim, skipped)), hit):
        assert "&lt;img" in shown._repr_html_() and "<img" not in shown._repr_html_()


@pytest.mark.parametrize(
    ("text", "hypothesis", "kind", "message"),
    [
        ("", "It rained.", ValueError, "the text has no words"),
        ([], "It rained.", ValueError, "the text has no words"),
        ("It rained.", " ", ValueError, "the hypothesis has no words"),
        ("It rained.", "a" * 100_001, ValueError, "over the limit"),
        ("It rained.", "\ud800", ValueError, "surrogate"),
        ([{"id": 1}], "It rained.", ValueError, "list of strings"),
        (None, "It rained.", TypeError, "not NoneType"),
        (float("nan"), "It rained.", TypeError, "not float"),
        (b"It rained.", "It rained.", TypeError, "not bytes"),
        ("It rained.", 3, TypeError, "not int"),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_a_bad_pair_fails_alone(
    engine: rte.Engine, text: Any, hypothesis: Any, kind: type[Exception], message: str
) -> None:
    with pytest.raises(kind, match=message):
        engine.check(text, hypothesis)
    pairs = [PROVED, (text, hypothesis), DENIED]
    with pytest.raises(kind, match=f"pair 1: .*{message}"):
        list(engine.check_all(pairs))
    first, failure, last = engine.check_all(pairs, errors="return")
    assert (first, last) == (engine.check(*PROVED), engine.check(*DENIED))
    assert isinstance(failure, rte.Failure) and failure.index == 1
    assert isinstance(failure.error, kind)


def test_names_count_before_order_and_no_side_is_guessed(engine: rte.Engine) -> None:
    text, hypothesis = "A spaniel barked.", "A dog barked."
    expected = [engine.check(text, hypothesis)]
    for row in (
        {"Hypothesis": hypothesis, "Text": text},
        {"hypothesis": hypothesis, "premise": text},
    ):
        shapes: list[Any] = [[row], [pd.Series(row)], pd.DataFrame([row])]
        assert all(list(engine.check_all(pairs)) == expected for pairs in shapes)
    assert list(engine.check_all(pd.DataFrame([(text, hypothesis)]))) == expected
    unclear: list[Any] = [
        pd.DataFrame([{"text": text, "label": "yes"}]),
        pd.DataFrame([(text, hypothesis, 1)]),
        [{"a": text, "b": hypothesis}],
        [{text, hypothesis}],
        {"text": [text], "hypothesis": [hypothesis]},
        "",
    ]
    for pairs in unclear:
        with pytest.raises(TypeError, match="pair|`text` and `hypothesis`"):
            list(engine.check_all(pairs))


def test_deep_nesting_fails_alone(engine: rte.Engine) -> None:
    deep: Any = []
    for _ in range(100_000):
        deep = [deep]
    failure, verdict = engine.check_all([(deep, "It rained."), PROVED], errors="return")
    assert isinstance(failure, rte.Failure) and isinstance(failure.error, ValueError)
    assert verdict == engine.check(*PROVED)


def test_a_batch_is_streamed(engine: rte.Engine, capsys: pytest.CaptureFixture[str]) -> None:
    verdicts = engine.check_all(itertools.cycle([PROVED, DENIED]), batch_size=3)
    labels = [verdict.label for verdict in itertools.islice(verdicts, 10)]
    assert labels == ["entailment", "contradiction"] * 5
    assert len(list(engine.check_all([PROVED] * 7, progress=True))) == 7
    assert "7/7" in capsys.readouterr().err


def test_predict_is_shaped_like_a_cross_encoder(engine: rte.Engine) -> None:
    pairs = [DENIED, PROVED, UNRELATED]
    logits, scores = engine.predict(pairs), engine.predict(pairs, apply_softmax=True, batch_size=32)
    assert logits.shape == (3, 3) and logits.dtype == scores.dtype == np.float32
    assert list(logits.argmax(axis=1)) == [0, 1, 2]
    assert scores[1, 1] == np.float32(engine.check(*PROVED).probabilities.entailment)
    np.testing.assert_allclose(np.exp(logits), scores, atol=1e-6)
    np.testing.assert_allclose(scores.sum(axis=1), 1, atol=1e-5)
    assert engine.predict([]).shape == (0, 3)

    frame = pd.DataFrame(pairs, columns=["text", "hypothesis"])
    several: Any
    for several in (np.array(pairs), iter(pairs), frame, frame[["hypothesis", "text"]]):
        np.testing.assert_array_equal(engine.predict(several), logits)
    one: Any
    for one in (PROVED, list(PROVED), np.array(PROVED), ([PROVED[0]], PROVED[1])):
        assert engine.predict(one).tolist() == logits[1].tolist()
    assert engine.predict(pairs[:2]).shape == (2, 3)


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"threshold": 2}, ValueError, "threshold"),
        ({"threads": 0}, ValueError, "threads"),
        ({"method": "guess"}, ValueError, "combined"),
        ({"lang": "fr"}, ValueError, "en or zh"),
        ({"without": "nothing"}, ValueError, "no source `nothing`"),
        ({"cache": "yes"}, TypeError, "cache"),
        ({"colour": None}, TypeError, "colour"),
        ({"db": 3}, TypeError, "the option `db`"),
        ({"db": __file__}, ValueError, "not a rule database"),
        ({"db": Path(__file__, "rules.db")}, OSError, "rules.db"),
        ({"models": "missing"}, FileNotFoundError, "missing"),
        ({"model": "missing.json"}, FileNotFoundError, "missing.json"),
    ],
)
def test_bad_options_raise(options: Any, kind: type[Exception], message: str) -> None:
    with pytest.raises(kind, match=message):
        rte.Engine(**options)


def test_rules_take_effect_at_once(editable: rte.Engine) -> None:
    def basis() -> str:
        return editable.check("Acme acquired Bolt.", "Acme governed Bolt.").basis

    assert basis() == "estimate"
    [rule] = editable.add_rules("X acquires Y => X governs Y")
    assert (basis(), rule.source) == ("proof", "user")
    editable.disable_rules(rule)
    assert basis() == "estimate"
    editable.enable_rules(rule.id)
    assert basis() == "proof"
    editable.remove_rules(rule)
    assert basis() == "estimate"
    with pytest.raises(ValueError, match="no rule has the id"):
        editable.disable_rules(rule)
    with pytest.raises(ValueError, match="no arrow here"):
        editable.add_rules("no arrow here")


def test_query_matches_the_command(engine: rte.Engine, command: Run) -> None:
    rules = engine.query("buy", pos="VERB", reverse=True, limit=3)
    printed = command("query", "--lemma", "buy", "--pos", "VERB", "--reverse", "--limit", "3")
    assert rules and [rule.to_dict() for rule in rules] == printed
    with pytest.raises(ValueError, match="part of speech"):
        engine.query("buy", pos="doing word")


def test_the_wheel_has_the_judge() -> None:
    engine = rte.Engine(judge="cross-encoder/nli-deberta-v3-xsmall")
    verdict = engine.check("The council put off its decision.", "The decision was postponed.")
    assert (verdict.label, verdict.basis) == ("entailment", "judge")
    assert verdict.to_dict()["claims"][0]["judge"]["probabilities"]["entailment"] > 0.9
    with pytest.raises(OSError, match="no model's name"):
        rte.Engine(judge="./none").check(*PROVED)

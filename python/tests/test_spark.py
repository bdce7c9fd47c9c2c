"""The Spark helper, on PySpark in local mode."""

import datetime
import json
import math
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from conftest import PAIRS, PROVED
from pyspark.sql import SparkSession

import rte
import rte.spark


@pytest.fixture(scope="module")
def spark(tmp_path_factory: pytest.TempPathFactory) -> Iterator[SparkSession]:
    """Its workers can find no model and make no folder, so they have only what is shipped."""
    folder = tmp_path_factory.mktemp("spark")
    (no_folder := folder / "file").touch()
    builder = (
        SparkSession.builder.master("local[2]")
        .config("spark.ui.enabled", "false")
        .config("spark.sql.warehouse.dir", str(folder / "warehouse"))
        .config("spark.sql.execution.arrow.maxRecordsPerBatch", "2")
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("RTE_HOME", str(no_folder))
        patch.setenv("RTE_MODELS", str(no_folder))
        session = builder.getOrCreate()
    with session:
        yield session


def test_spark_gives_the_commands_verdicts(spark: SparkSession, expected: list[Any]) -> None:
    def passages(text: rte.Text) -> list[tuple[Any, str]]:
        parts = [text] if isinstance(text, str) else text
        return [(None, it) if isinstance(it, str) else (it["id"], it["text"]) for it in parts]

    rows = [(passages(text), hypothesis) for text, hypothesis in PAIRS]
    frame = spark.createDataFrame(
        rows, "text array<struct<id: string, text: string>>, claim string"
    )
    judged = rte.spark.check(frame, hypothesis="claim", languages=["zh"]).collect()
    assert [json.loads(row.verdict) for row in judged] == expected
    for row, verdict in zip(judged, expected, strict=True):
        assert (row.label, row.basis, row.error) == (verdict["label"], verdict["basis"], None)
        assert {label: row[label] for label in rte.LABELS} == verdict["probabilities"]


def test_bad_rows_get_an_error_and_other_columns_stay(spark: SparkSession) -> None:
    big, when = 2**62 + 1, datetime.datetime(2020, 1, 2, 3, 4, 5, 6)
    rows = [
        (None, "It rained.", big, [big, None], math.nan, when, "x"),
        ("It rained.", None, None, None, None, None, None),
        ("", "It rained.", 1, [], 0.1, when, "y"),
        (*PROVED, 2, [3], math.inf, when, "z"),
        (*PAIRS[-1], 2, [3], 1e-300, when, "z"),
    ]
    columns = "`a.b` long, ids array<long>, x double, at timestamp, label string"
    frame = spark.createDataFrame(rows, f"text string, hypothesis string, {columns}").coalesce(1)
    with pytest.raises(ValueError, match="prefix"):
        rte.spark.check(frame)
    judged = rte.spark.check(frame, prefix="rte_").collect()
    assert repr([tuple(row)[:7] for row in judged]) == repr(rows)
    assert [row.rte_label for row in judged] == [None, None, None, "entailment", None]
    assert [row.rte_entailment is None for row in judged] == [True, True, True, False, True]
    errors = ["the text is null", "the hypothesis is null", "the text has no words", None]
    assert [row.rte_error for row in judged[:4]] == errors
    assert "zh_core_web_sm" in judged[4].rte_error
    assert rte.spark.check(frame.where("x = 7"), prefix="rte_").collect() == []


def test_the_rules_of_the_moment_are_shipped(
    spark: SparkSession, editable: rte.Engine, tmp_path: Path
) -> None:
    pair = ("Acme acquired Bolt.", "Acme governed Bolt.")
    frame = spark.createDataFrame([pair], ["text", "hypothesis"])
    before = rte.spark.check(frame, db=tmp_path / "own.db")
    editable.add_rules("X acquires Y => X governs Y")
    after = rte.spark.check(frame, db=tmp_path / "own.db")
    editable.close()
    (tmp_path / "own.db").unlink()
    assert [it.collect()[0].basis for it in (before, after)] == ["estimate", "proof"]


def test_a_judge_is_shipped_from_its_folder(spark: SparkSession, tmp_path: Path) -> None:
    name = "cross-encoder/nli-deberta-v3-xsmall"
    pair = ("The council put off its decision.", "The decision was postponed.")
    frame = spark.createDataFrame([pair], ["text", "hypothesis"])
    unsendable: Any
    for unsendable in (True, name):
        with pytest.raises(ValueError, match="must be a model's folder"):
            rte.spark.check(frame, judge=unsendable)

    rte.Engine(judge=name).close()
    hub = Path(os.environ.get("HF_HOME", "~/.cache/huggingface"), "hub").expanduser()
    cached = hub / f"models--{name.replace('/', '--')}"
    (folder := tmp_path / "judge").mkdir()
    for path in (cached / "snapshots" / (cached / "refs/main").read_text().strip()).iterdir():
        (folder / path.name).symlink_to(path)
    judged = rte.spark.check(frame, judge=folder)
    shutil.rmtree(folder)
    [row] = judged.collect()
    assert (row.label, row.basis) == ("entailment", "judge")

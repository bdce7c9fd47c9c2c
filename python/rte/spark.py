"""Judges the rows of a Spark DataFrame, with one engine in each Python worker."""

import atexit
import functools
import hashlib
import json
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, Unpack

import pandas as pd
from pyspark import SparkContext, SparkFiles
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql import types as T

from . import _pairs
from ._engine import Engine, shared
from ._options import Options, settled
from ._runner import Runner

__all__ = ["RESULTS", "check"]

RESULTS = T.StructType(
    [
        T.StructField("label", T.StringType()),
        T.StructField("basis", T.StringType()),
        T.StructField("entailment", T.DoubleType()),
        T.StructField("neutral", T.DoubleType()),
        T.StructField("contradiction", T.DoubleType()),
        T.StructField("verdict", T.StringType()),
        T.StructField("error", T.StringType()),
    ]
)
"""The columns that `check` adds. `verdict` is the command's JSON."""

Language = Literal["en", "zh"]
_JUDGE_FILES = ("config.json", "tokenizer.json", "model.safetensors")


def check(
    frame: DataFrame,
    text: str | Column = "text",
    hypothesis: str | Column = "hypothesis",
    *,
    prefix: str = "",
    languages: Sequence[Language] = (),
    **options: Unpack[Options],
) -> DataFrame:
    """Adds the columns of `RESULTS`, each name after `prefix`. A row that fails has only `error`.

    `text` is a string, or an array of strings or of structs with `id` and `text`. The `options` are
    those of `rte.Engine`, with paths on the driver. The rules as they stand now are sent to the
    executors, and so is the parser of `lang`, or else the English one, with those of `languages`.
    A `judge` must be a folder, which is sent too.
    """
    judge = settled(options).get("judge")
    if judge is True or judge and not Path(judge).is_dir():
        raise ValueError(
            "on Spark, `judge` must be a model's folder, so that it can be sent to the executors;"
            " `hf download NAME --local-dir FOLDER` makes one"
        )
    added = [prefix + name for name in RESULTS.names]
    if taken := {name.lower() for name in frame.columns} & {name.lower() for name in added}:
        raise ValueError(
            f"the DataFrame already has {sorted(taken)}; give a prefix, such as 'rte_'"
        )
    names = [f"column{number}" for number in range(len(frame.columns))]
    inputs = frame.select("*", text, hypothesis).toDF(*names, "text", "hypothesis")
    types = [own.dataType for own in frame.schema]
    # Passages cross as JSON, which is the same in every version of pandas and Arrow.
    pair = F.to_json(F.struct("text", "hypothesis")).alias("pair")
    carried = inputs.select(*_cast(names, types, _carried), pair)

    context = frame.sparkSession.sparkContext
    with Engine(**options) as engine:
        first: Language = "zh" if options.get("lang") == "zh" else "en"
        files = _ship(context, engine, sorted({first, *languages}))
    threads = int(context.getConf().get("spark.task.cpus") or 1)
    settings = {"threads": threads, "cache": False} | engine._options
    settings.pop("home", None)

    schema = T.StructType(carried.schema.fields[:-1] + RESULTS.fields)
    judged = carried.mapInPandas(functools.partial(_judge, settings, files), schema)
    restored = judged.select(*_cast(names, types, lambda own: own), *RESULTS.names)
    return restored.toDF(*frame.columns, *added)


def _judge(
    settings: dict[str, Any], files: dict[str, str], batches: Iterable[pd.DataFrame]
) -> Iterator[pd.DataFrame]:
    """Runs in a worker, which needs neither a network nor a home folder."""
    paths = {option: SparkFiles.get(name) for option, name in files.items()}
    runner = shared(*sorted((settings | paths).items()))._runner
    for batch in batches:
        rows = list(_results(runner, batch.pop("pair")))
        # Left to guess, pandas would take a column of nulls for numbers.
        results = pd.DataFrame(rows, index=batch.index, columns=RESULTS.names, dtype=object)
        yield pd.concat([batch, results], axis=1)


def _results(runner: Runner, cells: Iterable[str]) -> Iterator[dict[str, Any]]:
    pairs = [json.loads(cell) for cell in cells]
    for pair, answer in zip(pairs, _pairs.judge(runner, pairs, _pairs.BATCH_SIZE), strict=True):
        if isinstance(answer, Exception):
            nulls = [f"the {part} is null" for part in ("text", "hypothesis") if part not in pair]
            yield {"error": nulls[0] if nulls else str(answer)}
        else:
            verdict = json.loads(answer)
            yield verdict | verdict["probabilities"] | {"verdict": answer}


def _carried(own: T.DataType) -> T.DataType:
    """Through pandas, a null would round the long integers beside it, and NaN would become null."""
    return T.StringType() if isinstance(own, T.LongType | T.FloatType | T.DoubleType) else own


def _cast(
    names: list[str], types: list[T.DataType], leaf: Callable[[T.DataType], T.DataType]
) -> list[Column]:
    """The columns, with `leaf` applied to their types at any depth."""

    def mapped(own: T.DataType) -> T.DataType:
        match own:
            case T.ArrayType():
                return T.ArrayType(mapped(own.elementType))
            case T.MapType():
                return T.MapType(own.keyType, mapped(own.valueType))
            case T.StructType():
                return T.StructType([T.StructField(it.name, mapped(it.dataType)) for it in own])
        return leaf(own)

    return [F.col(name).cast(mapped(own)) for name, own in zip(names, types, strict=True)]


def _ship(context: SparkContext, engine: Engine, languages: list[Language]) -> dict[str, str]:
    """Sends what the engine reads to the executors, and gives the name for each option."""
    with tempfile.TemporaryDirectory(dir=_staging()) as folder:
        rules = Path(folder, "rules.db")
        engine._runner.run(lambda native: native.copy_rules(rules))
        parsers = [file for language in languages for file in _parser(engine, language)]
        paths = {"db": rules, "models": _packed(Path(folder, "models.zip"), parsers)}
        if classifier := engine._options.get("model"):
            paths["model"] = Path(shutil.copyfile(classifier, Path(folder, "classifier.json")))
        if judge := engine._options.get("judge"):
            files = [(name, Path(judge, name)) for name in _JUDGE_FILES]
            paths["judge"] = _packed(Path(folder, "judge.zip"), files)
        return {option: _send(context, path) for option, path in paths.items()}


def _parser(engine: Engine, language: Language) -> Iterator[tuple[str, Path]]:
    """The files of a parser's model, under the names by which the engine looks for them."""
    model = engine._runner.run(lambda native: native.model_folder(language))
    meta = json.loads((model / "meta.json").read_bytes())
    name = f"{meta['lang']}_{meta['name']}-{meta['version']}"
    for path in sorted(filter(Path.is_file, model.rglob("*"))):
        yield f"{name}/{path.relative_to(model).as_posix()}", path


def _packed(target: Path, files: Iterable[tuple[str, Path]]) -> Path:
    with zipfile.ZipFile(target, "w") as archive:
        for name, path in files:
            # With no date, so that the same files make the same archive.
            entry = zipfile.ZipInfo(name)
            entry.external_attr, entry.file_size = 0o644 << 16, path.stat().st_size
            with path.open("rb") as source, archive.open(entry, "w") as copy:
                shutil.copyfileobj(source, copy)
    return target


def _send(context: SparkContext, path: Path) -> str:
    """Adds a file under a name made from its content, since Spark cannot replace one."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()[:16]
    kept = _staging() / f"rte-{digest}-{path.name}"
    if not kept.exists():
        path.rename(kept)
    if not any(it.endswith(kept.name) for it in context.listFiles + context.listArchives):
        (context.addArchive if kept.suffix == ".zip" else context.addFile)(str(kept))
    return kept.name


@functools.cache
def _staging() -> Path:
    """Executors fetch the files from here for as long as the driver runs."""
    folder = tempfile.mkdtemp(prefix="rte-spark-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)

"""Indexing and searching."""

from pathlib import Path

import pytest
from conftest import Run

import rte

STATEMENT = "X bought Y"


@pytest.fixture
def corpus(tmp_path: Path) -> Path:
    folder = tmp_path / "corpus"
    folder.mkdir()
    (folder / "a.txt").write_text("Acme purchased Bolt.\n\nThe mill was bought by Acme.\n")
    (folder / "b.md").write_text("Dyna did not buy the farm.\n")
    return folder


def test_hits_and_counts_match_the_command(engine: rte.Engine, command: Run, corpus: Path) -> None:
    index = corpus.with_name("index.db")
    assert engine.index(corpus, index) == rte.Indexed(read=2, unchanged=0, dropped=0, sentences=3)
    assert engine.index([corpus], index, progress=True).unchanged == 2
    hits = engine.search(STATEMENT, index=index)
    assert [hit.to_dict() for hit in hits] == command("search", STATEMENT, "--index", index)
    assert [hit.bindings["Y"] for hit in hits] == ["The mill", "Bolt"]
    assert set(engine.search(STATEMENT, corpus)) == set(hits)
    assert engine.search(STATEMENT, index=index, limit=1) == hits[:1]
    [denial] = engine.search("Dyna bought the farm.", index=index, contradicts=True)
    assert denial.label == "contradiction"
    [count] = engine.count(STATEMENT, index=index, by="X")
    assert count.to_dict() == {"bindings": {"X": "Acme"}, "count": 2}


def test_an_unreadable_file_is_a_warning(engine: rte.Engine, corpus: Path) -> None:
    (corpus / "c.jsonl").write_text("{broken\n")
    with pytest.warns(UserWarning, match="c.jsonl"):
        assert engine.index(corpus, corpus.with_name("index.db")).sentences == 3
    with pytest.warns(UserWarning, match="not wholly indexed"):
        assert len(engine.search(STATEMENT, index=corpus.with_name("index.db"))) == 2
    with pytest.warns(UserWarning, match="c.jsonl"):
        assert len(engine.search(STATEMENT, corpus)) == 2


def test_mistakes_raise(engine: rte.Engine, corpus: Path) -> None:
    missing = corpus / "missing"
    with pytest.raises(FileNotFoundError):
        engine.search(STATEMENT, index=missing)
    with pytest.raises(FileNotFoundError):
        engine.search(STATEMENT, missing)
    with pytest.raises(FileNotFoundError):
        engine.index(missing, corpus / "index.db")
    with pytest.raises(ValueError, match="not an index"):
        engine.search(STATEMENT, index=__file__)
    with pytest.raises(ValueError, match="no variable `Z`"):
        engine.count(STATEMENT, corpus, by="Z")
    with pytest.raises(ValueError, match="no encoding"):
        engine.search(STATEMENT, corpus, encoding="morse")
    with pytest.raises(TypeError, match="either"):
        engine.search(STATEMENT)
    with pytest.raises(TypeError, match="limit is a whole number"):
        engine.search(STATEMENT, corpus, limit="3")  # type: ignore[arg-type]
    with pytest.raises(ValueError, match="surrogates"):
        engine.search("X won \ud800", corpus)
    assert len(engine.search(STATEMENT, corpus, limit=10**30)) == 2

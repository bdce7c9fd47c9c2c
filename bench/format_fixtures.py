"""Write a small rule database, index and classifiers in the formats of the binary that is given.

Each is named after its format, in tests/fixtures/formats. One that exists is never made again.
"""

import argparse
import json
import os
import re
import sqlite3
import subprocess
import tempfile
import zlib
from contextlib import closing
from pathlib import Path
from typing import Any

from fault_trials import inputs

FIXTURES = Path(__file__).resolve().parents[1] / "tests/fixtures"
FORMATS = FIXTURES / "formats"
RULES = [
    "[id=owns, confidence=0.9] X acquires Y => X owns Y",
    '[id=city] NYC <=> "New York City"',
    "[id=based, relation=canonical] headquarter(obj=X, obl:in=Y) <=> base(obj=X, obl:in=Y)",
    "[id=marks] V(advmod=zybly{negates})",
    "[id=sale] zale|zeal/NOUN(nmod:of|nmod:poss=Y, !amod=_) +> zell/VERB[past](obj=Y)",
    "[id=off] zyb/ADJ >< zob/ADJ",
]
IMPORTS = {
    "rules": "left\tright\trelation\tconfidence\nzorse\tequine\thypernym\t0.8\n",
    "cilin": "Ae15A01= 医生 大夫\nAe15A02# 牙医 兽医\n",
    "nomlex": '(NOM :ORTH "zuption" :VERB "zupt" :VERB-SUBC ((NOM-NP :OBJECT ((PP-OF)))))\n',
}
PROSE = """\
If it rains on Monday, the two Swedish teams will not have finished at least 30% of the road.
Mr. Lind's daughter, who is 12 years old, gave her friend three red books because she asked.
There was no doubt that the *Nile* is longer than 6,000 km, but few people want to swim in it.
The house that Ann built in March 1999 was being painted very slowly when we arrived at 5 pm.
"""
# The method of each kind's model. Trees keep all their method's features, at little cost in bytes.
KINDS = {
    "logistic": "relations",
    "svm": "combined",
    "bayes": "combined",
    "vote": "combined",
    "blend": "combined",
    "tree": "combined",
    "boosted": "forest",
}
KEPT_TREES = 2
# Leaves what an earlier version's embedded sources would: their parts, with other contents.
SHRINK_RULES = """
CREATE TEMP TABLE embedded AS SELECT id FROM parts WHERE fingerprint IS NOT NULL;
DELETE FROM word_rules WHERE part IN embedded;
DELETE FROM templates WHERE part IN embedded;
DELETE FROM template_keys WHERE part IN embedded;
DELETE FROM summaries WHERE id & 0xffffffff IN embedded;
DELETE FROM synsets WHERE id >> 32 IN embedded;
DELETE FROM senses WHERE synset >> 32 IN embedded;
DELETE FROM words WHERE id NOT IN (SELECT id >> 32 FROM summaries);
DELETE FROM builtin_rules;
UPDATE parts SET fingerprint = 0, word_rules = 0, templates = 0, synsets = 0, senses = 0
WHERE id IN embedded;
UPDATE parts SET file = '/' || source || '.txt' WHERE file != '';
"""


class Maker:
    def __init__(self, binary: Path, home: Path) -> None:
        self.binary, self.home = binary, home

    def rte(self, *words: str) -> None:
        env = os.environ | {"RTE_HOME": str(self.home)}
        subprocess.run([self.binary, *words], cwd=self.home, env=env, check=True)

    def keep(self, name: str, script: str, journal: str) -> None:
        with closing(sqlite3.connect(self.home / f"{name}.db")) as db:
            db.executescript(f"{script}; PRAGMA journal_mode = DELETE; PRAGMA page_size = 512")
            db.executescript(f"VACUUM; PRAGMA journal_mode = {journal}")
            (version,) = db.execute("PRAGMA user_version").fetchone()
        save(f"{name}-{version}.db", (self.home / f"{name}.db").read_bytes())

    def index(self) -> None:
        (self.home / "corpus.md").write_text(f"{(FIXTURES / 'corpus.md').read_text()}\n{PROSE}")
        self.rte("index", "corpus.md", "--index", "index.db")
        self.keep("index", "UPDATE files SET path = '/corpus.md', stamp = ''", "DELETE")

    def models(self) -> None:
        inputs.write_pairs(self.home / "pairs.jsonl", 60)
        train = ["train", "pairs.jsonl", "--output", "model.json"]
        self.rte(*train)
        terms = json.loads((self.home / "model.json").read_text())
        telling = sorted(terms["entailment"]["additive"]["terms"], key=lambda it: -it["weight"])
        few = ",".join(terms["features"][term["feature"]] for term in telling[:3])
        for kind, method in KINDS.items():
            features = ["--features", few] if method == "combined" and kind != "tree" else []
            self.rte(*train, "--classifier", kind, "--method", method, *features)
            text = (self.home / "model.json").read_text()
            text = pruned(text) if '"trees"' in text else text
            save(f"model-{json.loads(text)['format']}-{kind}.json", text.encode())

    def rules(self) -> None:
        self.rte("rules", "add", *RULES)
        for kind, text in IMPORTS.items():
            (self.home / kind).write_text(text)
            self.rte("import", kind, kind)
        self.rte("rules", "disable", "off", "passive-to-active", "wordnet:spaniel/NOUN>dog/NOUN")
        self.keep("rules", SHRINK_RULES, "WAL")


def pruned(text: str) -> str:
    """A model with only its first boosted trees, and the checksum for that."""

    def prune(part: dict[str, Any]) -> dict[str, Any]:
        return part | {"trees": part["trees"][:KEPT_TREES]} if "trees" in part else part

    covered = json.dumps(json.loads(text, object_hook=prune)).rpartition('"checksum"')[0]
    checksum = zlib.crc32(re.sub(r"\s", "", covered).encode())
    return f'{covered}"checksum": {checksum}}}\n'


def save(name: str, content: bytes) -> None:
    if not (FORMATS / name).exists():
        (FORMATS / name).write_bytes(content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rte", type=Path, help="the binary")
    with tempfile.TemporaryDirectory() as home:
        maker = Maker(parser.parse_args().rte.resolve(), Path(home))
        maker.index()
        maker.models()
        maker.rules()


if __name__ == "__main__":
    main()

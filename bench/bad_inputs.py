"""Give damaged and hostile files to every command that reads one, and check how it ends.

Usage, on Linux: `python bench/bad_inputs.py target/release/rte`

Each run must exit with 0, 1 or 2 within the bounds below, without a panic. An error must name the
file, an input past a limit must be refused for that cause, and an import that fails must leave
the database as it was. The inputs are made from the project's fixtures, and depend only on --seed.
Linux counts this script's own memory, about 110 MiB, as the least peak of each run.
"""

import argparse
import bz2
import filecmp
import gzip
import io
import os
import random
import resource
import shutil
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
import threading
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "tests/fixtures"
MIB = 1 << 20
DEEP = 100_000

CPU_SECONDS = 20
WALL_SECONDS = 120
PEAK_BYTES = 1024 * MIB
# Only a safety net for the machine: the allocator reserves far more than it touches.
ADDRESS_BYTES = 8192 * MIB

Files = dict[str, bytes]


@dataclass(frozen=True)
class Case:
    """An input. Without content it is a folder; with a cause, it must be refused in those words."""

    name: str
    content: Callable[[], bytes] | None
    cause: str | None = None


@dataclass(frozen=True)
class Reader:
    """A command line, with a sound sample of the file that it reads and any files beside that."""

    name: str
    command: str
    file: str
    sample: bytes
    hostile: list[Case] = field(default_factory=list)
    beside: Files = field(default_factory=dict)


@dataclass(frozen=True)
class Ending:
    status: int
    output: str
    cpu_seconds: float
    peak_bytes: int


def repeated(name: str, cause: str | None, start: str, part: str, count: int, end: str) -> Case:
    return Case(name, lambda: (start + part * count + end).encode(), cause)


def text(name: str, cause: str | None, content: str) -> Case:
    return Case(name, content.encode, cause)


@cache
def gigabyte(part: bytes) -> bytes:
    """A gzip file of about a megabyte that holds a gigabyte of `part`."""
    return gzip.compress(part * (4 * MIB // len(part))) * 256


def bomb(name: str, cause: str, start: str, part: str) -> Case:
    return Case(name, lambda: gzip.compress(start.encode()) + gigabyte(part.encode()), cause)


def damaged(sample: bytes, rng: random.Random) -> Iterator[tuple[str, bytes]]:
    """The sample after one accident of each kind."""
    lines = sample.splitlines(keepends=True)
    at, line = rng.randrange(len(sample)), rng.randrange(len(lines))
    flipped, signs = bytearray(sample), bytearray(sample)
    for _ in range(rng.randint(1, 4)):
        flipped[rng.randrange(len(sample))] ^= 1 << rng.randrange(8)
        signs[rng.randrange(len(sample))] = rng.choice(b"\"'\t\n\r,;|<>&(){}[]\\0-")
    yield "truncated", sample[:at]
    yield "bits flipped", bytes(flipped)
    yield "signs put in", bytes(signs)
    yield "bytes dropped", sample[:at] + sample[at + rng.randint(1, 40) :]
    yield "line dropped", b"".join(lines[:line] + lines[line + 1 :])
    yield "line doubled", b"".join(lines[: line + 1] + lines[line:])


def cases(reader: Reader, seed: int, rounds: int) -> Iterator[Case]:
    rng = random.Random(f"{seed} {reader.name}")
    packed = gzip.compress(reader.sample, mtime=0)
    made = [
        ("empty", b""),
        ("random bytes", rng.randbytes(4096)),
        ("not UTF-8", reader.sample.replace(b"e", b"\xe9", 1) + b"\xff"),
        ("UTF-16 with no mark", reader.sample.decode(errors="replace").encode("utf-16-le")),
        ("cut-off gzip", packed[: len(packed) // 2]),
    ]
    for number in range(1, rounds + 1):
        made += [(f"{name} {number}", content) for name, content in damaged(reader.sample, rng)]
    yield from (Case(name, io.BytesIO(content).getvalue) for name, content in made)
    yield Case("a folder", None)
    yield Case("a line of 1 GiB, in gzip", lambda: gigabyte(b"a"), "")
    yield repeated("a line of 20 MiB", "", "", "a", 20 * MIB, "")
    yield from reader.hostile


def entities(root: str, body: str) -> list[Case]:
    """XML whose body uses the entity `e9`, and XML that is too deep."""
    growing = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    declarations = {
        "entity expansion": f'<!ENTITY e0 "ha">{growing}',
        "external entity": '<!ENTITY e9 SYSTEM "outside.txt">',
    }
    opening = f'<{root} ID="a-1">'
    return [
        *(
            text(name, "&e9;", f"<!DOCTYPE {root} [{declared}]>{opening}{body}</{root}>")
            for name, declared in declarations.items()
        ),
        repeated("deep elements", "128 deep", opening, "<a>", DEEP, ""),
        repeated("a long name", "255 bytes", f"{opening}<", "a", MIB, ">"),
        repeated("an unclosed comment", "16 MiB", f"{opening}<!--", "a\n", 10 * MIB, ""),
    ]


def wide(header: str) -> list[Case]:
    return [
        repeated("endless cells", "16384 cells", f"{header}\n", "a,", 7 * MIB, ""),
        repeated("a long header", "256 KiB", f"{header},", "a", MIB, "\na,b\n"),
        repeated("an unclosed quote", "quotation mark", f'{header}\n"a', "\n", 3 * MIB, ""),
    ]


def fixture(name: str) -> bytes:
    return (FIXTURES / name).read_bytes()


def folder(path: Path, under: str) -> Files:
    return {f"{under}/{file.name}": file.read_bytes() for file in sorted(path.iterdir())}


def tar(files: Files) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return gzip.compress(packed.getvalue(), mtime=0)


def tar_bomb(name: str, kind: bytes = tarfile.REGTYPE) -> Case:
    member = tarfile.TarInfo(name)
    member.size, member.type = 1024 * MIB, kind
    start = gzip.compress(member.tobuf(tarfile.GNU_FORMAT))
    return Case(f"1 GiB as {name}", lambda: start + gigabyte(b"a"), "128 MiB")


def zipped(files: Files, times: int = 1) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(member, "w") as file:
                for _ in range(times):
                    file.write(content)
    return packed.getvalue()


def pair_readers() -> Iterator[Reader]:
    row = '{"text": "A dog ran.", "claim": "It ran.", '
    json = [
        repeated("deep arrays", "recursion limit", row + '"x": ', "[", DEEP, ""),
        repeated("deep objects", "recursion limit", row, '"x": {', DEEP, ""),
        repeated("a long text", "limit", '{"claim": "It ran.", "text": "', "ab ", 4 * MIB, '"}'),
        repeated("a long claim", "limit", '{"text": "It ran.", "claim": "', "ab ", DEEP, '"}'),
        repeated("a million values", None, row + '"x": [', "0,", MIB, "0]}"),
    ]
    array = [
        repeated("deep arrays", "recursion limit", "[\n", "[", DEEP, ""),
        bomb("an endless array", "16 MiB", '[{"text": [', '"a sentence, and then another",\n'),
    ]
    attributes = " ".join(f'a{n}=""' for n in range(DEEP))
    xml = [
        *entities("corpus", "<pair><t>&e9;</t><h>It ran.</h></pair>"),
        text("many attributes", None, f"<c><pair {attributes}><t>A</t><h>B</h></pair></c>"),
    ]
    for name, file, hostile in [
        ("JSON Lines", "lines.jsonl", json),
        ("JSON", "array.json", array),
        ("CSV", "spreadsheet.csv", wide("text,claim")),
        ("TSV", "unquoted.tsv", []),
        ("XML", "rte.xml", xml),
    ]:
        yield Reader(f"run, {name}", f"run {file}", file, fixture(f"pairs/{file}"), hostile)
    labelled = b"".join(fixture("english.jsonl").splitlines(keepends=True)[:16])
    numbers = [text("numeric labels", "--labels", row + '"label": 0}')]
    yield Reader("eval", "eval rite.xml", "rite.xml", fixture("pairs/rite.xml"), numbers)
    yield Reader("train", "train set.jsonl --output model.json", "set.jsonl", labelled, numbers)


def lexicon_readers() -> Iterator[Reader]:
    prepositions = " ".join(f'"{a}{b}"' for a in "abcdefghijklmno" for b in "abcdefghijklmnopqrst")
    slot = f"((PP :PVAL ({prepositions})))"
    entry = f'(NOM :ORTH "a" :VERB "b" :VERB-SUBC ((NOM-NP :SUBJECT {slot} :OBJECT {slot})))'
    nomlex = [
        text("many readings", "too many readings", entry),
        repeated("deep lists", "recursion limit", "", "(", DEEP, ""),
        repeated("deep quotations", "32 KiB", "(", "'", 8 * MIB, ""),
        repeated("a long list", "32 KiB", "(", "a ", 4 * MIB, ")"),
        bomb("endless entries", "32 MiB", "", f'(NOM :ORTH "a" :COMMENTS "{"a" * 990}")\n'),
    ]
    yield Reader("import nomlex", "import nomlex nom.txt", "nom.txt", fixture("nomlex.txt"), nomlex)

    verbnet, file = folder(FIXTURES / "verbnet", "classes"), "classes/bend-45.2.xml"
    hostile = [
        *entities("VNCLASS", '<MEMBER name="&e9;"/>'),
        repeated("deep classes", "16 deep", '<VNCLASS ID="a">', '<VNSUBCLASS ID="a">', DEEP, ""),
    ]
    command = "import verbnet classes"
    yield Reader("import verbnet", command, file, verbnet[file], hostile, verbnet)
    hostile = [tar_bomb("a.xml"), tar_bomb("other"), tar_bomb("a name", tarfile.GNUTYPE_LONGNAME)]
    yield Reader("import verbnet, tar", "import verbnet vn.tgz", "vn.tgz", tar(verbnet), hostile)

    wordnet, file = folder(ROOT / "importers/tests/wordnet", "dict"), "dict/data.noun"

    def loop(length: int, cause: str | None) -> Case:
        pointers = ((900 + n, 900 + (n + 1) % length, 900 + 2 * n % length) for n in range(length))
        lines = (f"{a} 03 n 00 002 @ {b} n 0000 @ {c} n 0000 | a\n" for a, b, c in pointers)
        return text(f"a loop of {length}", cause, wordnet[file].decode() + "".join(lines))

    pointers = repeated("many pointers", "999", "1 03 n 00 9999 ", "@ 1 n 0000 ", 9999, "| a")
    hostile = [loop(3, None), loop(20_000, "limit of 200"), pointers]
    yield Reader("import wordnet", "import wordnet dict", file, wordnet[file], hostile, wordnet)
    hostile = [Case("300 MiB", lambda: zipped({"data.noun": b"a" * MIB}, 300), "128 MiB")]
    yield Reader("import wordnet, zip", "import wordnet wn.zip", "wn.zip", zipped(wordnet), hostile)


def wikipedia_readers() -> Iterator[Reader]:
    page = "<page><title>Zorb</title><ns>0</ns><revision><text>'''Zorb''' is a "
    end = "</text></revision></page>"
    markup = ["{{", "[[", "(", "&lt;ref&gt;", "&lt;!--", "'''", "\n{|", "a,"]
    dump = fixture("wikipedia.xml")
    others = dump.decode().removesuffix("</mediawiki>\n")
    hostile = [
        *entities("mediawiki", f"{page}&e9;{end}"),
        *(
            repeated(f"deep {sign!r}", None, others + page, sign, DEEP, f"{end}</mediawiki>")
            for sign in markup
        ),
        repeated("a long title", "512 bytes", "<mediawiki><page><title>", "a", MIB, "</title>"),
        bomb("an endless page", "16 MiB", f"<mediawiki>{page}", "word " * 20 + "\n"),
    ]
    yield Reader("import wikipedia", "import wikipedia wiki.xml", "wiki.xml", dump, hostile)
    streams = b"".join(bz2.compress(line) for line in dump.splitlines(keepends=True))
    start = bz2.compress(b"<mediawiki>")
    hostile = [Case("3 GiB", lambda: start + bz2.compress(b"a" * 30 * MIB) * 100, "16 MiB")]
    command = "import wikipedia wiki.bz2"
    yield Reader("import wikipedia, bzip2", command, "wiki.bz2", streams, hostile)


def line_readers() -> Iterator[Reader]:
    def reader(name: str, words: str, sample: str, *hostile: Case) -> Reader:
        file = words.split()[-1]
        return Reader(
            f"import {name}", f"import {words}", file, sample.encode(), [*hostile], beside
        )

    sememes = "0 entity|实体 0\n1 animate|生物 0\n2 human|人 1\n3 beast|走兽 1\n"
    glossary = "医生\tN\thuman|人,*cure|医治\n女人\tN\thuman|人,female|女\n老虎\tN\tbeast|走兽\n"
    beside = {"sememes.dat": sememes.encode(), "glossary.dat": glossary.encode()}
    examples = fixture("user_rules.txt").decode().split("\n\n")[:4]
    yield reader(
        "rules",
        "rules own.txt",
        "".join(line.strip() + "\n" for case in examples for line in case.splitlines()[:2]),
        repeated("a deep rule", "column", "a => ", "b(obj=", 10_000, ""),
        repeated("a long rule", "limit", "X buys Y => X has ", "a ", DEEP, "Y"),
        repeated("many comment signs", "", " " * MIB + "a => b", "#", MIB, ""),
    )
    yield reader(
        "rules, word pairs",
        "rules words.csv",
        'left,right,score,relation\nsofa,couch,0.9,synonym\nbank/NOUN,"lender",0.6,hypernym\n',
        repeated("a long word", "1000 bytes", "sofa,", "a", MIB, ""),
        *wide("left,right"),
    )
    yield reader(
        "dirt",
        "dirt paths.tsv",
        "N:subj:V<find>V:obj:N>solution>N:to:N\tN:subj:V<solve>V:obj:N\t0.3\n"
        "n<nsubj<v:own:v>dobj>n\tn<pobj<p:to:p<prep<v:belong:v>nsubj>n\t0.2\n"
        "acquire\tbe bought by@R@\t0.5\n",
        repeated("a deep path", "1000 bytes", "buy\tN:subj:V<buy", ">V:obj:N>a", DEEP, ""),
        *wide("left,right"),
    )
    yield reader(
        "cilin",
        "cilin cilin.txt",
        "Ae15A01= 医生 大夫\nAe15A02# 牙医 兽医\nAe15A03@ 护士\nHj01A01= 生活 过活\n",
        repeated("many words", "64 KiB", "Ae15A01=", " 医生", DEEP, ""),
        bomb("endless lines", "1000000 lines", "", "Ae15A01= a b\n"),
    )
    yield reader(
        "hownet, glossary",
        "hownet sememes.dat glossary.dat",
        glossary,
        repeated("many terms", "100 terms", "人 N ", "human|人,", 1000, ""),
    )
    chain = "".join(f"{n} s{n}|义 {(n + 1) % 20_000}\n" for n in range(20_000))
    yield reader(
        "hownet, sememes",
        "hownet glossary.dat sememes.dat",
        sememes,
        text("a loop of 2", None, "0 human|人 1\n1 beast|走兽 0\n"),
        text("a loop of 20000", None, chain),
    )
    yield reader(
        "antonyms",
        "antonyms opposites.txt",
        "冷——热\n高--矮\n进\t退\nwell-off, hard-up\n",
        bomb("endless comments", "32 MiB", "", "# " + "a" * 98 + "\n"),
    )
    yield reader(
        "wordnet, Chinese",
        "wordnet cmn.tab",
        "02084071-n\tcmn:lemma\t狗\n00015388-n\tcmn:lemma\t动物\n02207206-v\tcmn:lemma\t购买\n",
    )


def corpus() -> bytes:
    """Just enough for `rte learn` to learn something."""
    groups = [
        ("farmer doctor teacher", "horse boat house", "The {0} owns the {1}. The {0} has the {1}."),
        ("king queen duke", "city castle island", "The {0} seized the {1}. The {0} took the {1}."),
    ]
    lines = (form.format(x, y) for xs, ys, form in groups for x in xs.split() for y in ys.split())
    return "\n\n".join(lines).encode()


def text_readers(parsed: bytes, model: bytes) -> Iterator[Reader]:
    prose, conllu = fixture("corpus.md"), (ROOT / "syntax/tests/fixtures/english.conllu")
    long = [repeated("a long text", "limit", "", "word ", 3 * MIB, "")]
    words = "".join(f"{n + 1}\ta\ta\tNOUN\t_\t_\t{n}\tdep\t_\t_\n" for n in range(DEEP))
    loop = "".join(f"{n}\ta\ta\tNOUN\t_\t_\t{head}\tdep\t_\t_\n" for n, head in enumerate("032", 1))
    trees = [text("a deep tree", "1000", words), text("a cycle", "cycle", loop)]
    claim = "run --hypothesis Google --text-file"
    yield Reader("run, text", f"{claim} text.md", "text.md", prose, long)
    yield Reader("run, CoNLL-U", f"{claim} t.conllu", "t.conllu", conllu.read_bytes(), trees)
    yield Reader("parse", "parse text.md", "text.md", prose, long)
    yield Reader("learn", "learn corpus.txt", "corpus.txt", corpus(), long)
    yield Reader("learn, CoNLL-U", "learn c.conllu", "c.conllu", parsed, trees)
    index = "index --index index.db"
    yield Reader("index", f"{index} text.md", "text.md", prose, long)
    deep = [repeated("deep arrays", "JSON", "", "[", DEEP, "")]
    rows = b'{"text": "Eva founded Acme."}\n"Acme grew."\n{"firm": "Acme", "staff": [3, 4]}\n'
    yield Reader("index, JSON Lines", f"{index} rows.jsonl", "rows.jsonl", rows, deep)
    yield Reader("index, CoNLL-U", f"{index} t.conllu", "t.conllu", conllu.read_bytes(), trees)
    deep = [repeated("deep arrays", "", "", "[", DEEP, "")]
    command = "run --text Dogs --hypothesis Cats --model model.json"
    yield Reader("--model", command, "model.json", model, deep)


class Bench:
    """Runs the binary, each time in a new folder, with a copy of the rules if it may change them."""

    def __init__(self, rte: Path, scratch: Path) -> None:
        self.rte, self.scratch, self.rules = rte, scratch, scratch / "rules.db"
        self.prepare("setup")
        settle(self.rules)

    def prepare(self, command: str, given: bytes = b"") -> bytes:
        words = [str(self.rte), *command.split(), "--db", str(self.rules), "--no-cache"]
        return subprocess.check_output(words, input=given, cwd=self.scratch, stderr=subprocess.PIPE)

    def check(self, reader: Reader, case: Case) -> tuple[Ending, list[str]]:
        """How the command ends on this input, and what is wrong with that."""
        writes = reader.command.startswith(("import", "learn"))
        with tempfile.TemporaryDirectory(dir=self.scratch) as name:
            here = Path(name)
            lay_out(here, reader, case)
            rules = Path(shutil.copy(self.rules, here)) if writes else self.rules
            words = [str(self.rte), *reader.command.split(), "--db", str(rules)]
            ending = run([*words, "--no-cache", "--threads", "2"], here)
            faults = list(violations(reader, case, ending))
            if writes and ending.status != 0:
                settle(rules)
                if not filecmp.cmp(rules, self.rules, shallow=False):
                    faults.append("the database has changed")
        return ending, faults


def lay_out(here: Path, reader: Reader, case: Case) -> None:
    files = {**reader.beside, "outside.txt": b"An external entity must not read this."}
    files.pop(reader.file, None)
    if case.content is None:
        (here / reader.file).mkdir(parents=True)
    else:
        files[reader.file] = case.content()
    for name, content in files.items():
        (here / name).parent.mkdir(exist_ok=True)
        (here / name).write_bytes(content)


def settle(database: Path) -> None:
    """Moves whatever was committed from the write-ahead log into the file."""
    with closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def run(words: list[str], here: Path) -> Ending:
    with tempfile.TemporaryFile(dir=here) as output:
        process = subprocess.Popen(
            words, cwd=here, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        resource.prlimit(process.pid, resource.RLIMIT_AS, (ADDRESS_BYTES, ADDRESS_BYTES))
        timer = threading.Timer(WALL_SECONDS, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        timer.cancel()
        output.seek(0)
        said = output.read(MIB).decode(errors="replace")
    return Ending(process.returncode, said, usage.ru_utime + usage.ru_stime, usage.ru_maxrss << 10)


def violations(reader: Reader, case: Case, ending: Ending) -> Iterator[str]:
    # A fault of a source in several files may show in any of them.
    names = [Path(file).parts[0] for file in (reader.file, *reader.beside)]
    if ending.status not in (0, 1, 2) or "panicked" in ending.output:
        yield f"it ended with {ending.status}"
    elif ending.status != 0 and not any(name in ending.output for name in names):
        yield "the error does not name the file"
    if case.cause is not None and (ending.status == 0 or case.cause not in ending.output):
        yield f"it was not refused for `{case.cause}`"
    if ending.peak_bytes > PEAK_BYTES:
        yield f"it took {ending.peak_bytes // MIB} MiB"


def row(name: str, results: list[tuple[Ending, list[str]]]) -> str:
    statuses = Counter(ending.status for ending, _ in results)
    seconds = max(ending.cpu_seconds for ending, _ in results)
    peak = max(ending.peak_bytes for ending, _ in results) // MIB
    wrong = sum(bool(faults) for _, faults in results)
    cells = [name, len(results), *(statuses[it] for it in range(3)), f"{seconds:.1f}", peak, wrong]
    return "| " + " | ".join(map(str, cells)) + " |"


def readers(bench: Bench) -> list[Reader]:
    bench.prepare("train - --output model.json", fixture("english.jsonl"))
    model, parsed = (bench.scratch / "model.json").read_bytes(), bench.prepare("parse", corpus())
    return [
        *pair_readers(),
        *text_readers(parsed, model),
        *line_readers(),
        *lexicon_readers(),
        *wikipedia_readers(),
    ]


def survey(
    bench: Bench, reader: Reader, inputs: list[Case], pool: ThreadPoolExecutor
) -> list[tuple[Ending, list[str]]]:
    """Tries the inputs, once the sample itself has been read without a fault."""
    sound, _ = bench.check(reader, Case("the sample", lambda: reader.sample))
    if sound.status != 0:
        sys.exit(f"{reader.name}: the sound sample was refused: {sound.output}")
    results = list(pool.map(lambda case: bench.check(reader, case), inputs))
    for case, (ending, faults) in zip(inputs, results, strict=True):
        for fault in faults:
            print(f"{reader.name}, {case.name}: {fault}: {ending.output[-300:]!r}", file=sys.stderr)
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rte", type=Path, help="the binary")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=3, help="of each kind of damage, by reader")
    parser.add_argument("--only", default="", help="the readers whose names begin with this")
    args = parser.parse_args()

    print("| Reader | Inputs | Exit 0 | Exit 1 | Exit 2 | Most CPU, s | Peak, MiB | Violations |")
    print("|---" * 8 + "|")
    results = []
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        bench = Bench(args.rte.resolve(), Path(scratch))
        for reader in readers(bench):
            if reader.name.startswith(args.only):
                own = survey(bench, reader, list(cases(reader, args.seed, args.rounds)), pool)
                print(row(reader.name, own), flush=True)
                results += own
    if not results:
        parser.error(f"no reader's name begins with `{args.only}`")
    print(row("All", results))
    return int(any(faults for _, faults in results))


if __name__ == "__main__":
    sys.exit(main())

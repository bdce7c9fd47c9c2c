"""Every command that reads a file, with a sound sample and the inputs past its limits."""

import bz2
import tarfile
from collections.abc import Iterator
from pathlib import Path

from .cases import (
    DEEP,
    MIB,
    Case,
    Files,
    Reader,
    bomb,
    entities,
    repeated,
    tar,
    tar_bomb,
    text,
    wide,
    zipped,
)

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests/fixtures"


def fixture(name: str) -> bytes:
    return (FIXTURES / name).read_bytes()


def folder(path: Path, under: str) -> Files:
    return {f"{under}/{file.name}": file.read_bytes() for file in sorted(path.iterdir())}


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

"""Ways to damage a file, and to make a hostile one."""

import gzip
import io
import random
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache

MIB = 1 << 20
DEEP = 100_000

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

"""Input past a limit is refused quickly, under a cap on memory and processor time."""

import os
import resource
import struct
import sys
import zipfile
import zlib
from pathlib import Path

import pytest
from support import twinrun_process, write
from trees import android

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")

LAUGHS = '<!ENTITY a0 "ha">' + "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10))
DISGUISED = '<?xml version="1.0" encoding="UTF-7"?><!DOCTYPE map [+ADw-!ENTITY a "b">]><map><node TEXT="&a;"/></map>'
ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(12))


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def huge_picture(name):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", 12_000, 12_000, 8, 2, 0, 0, 0)
    Path(name).write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", b"") + chunk(b"IEND", b""))
    return name


def bomb(name, member):
    with (
        zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(member, "w") as file,
    ):
        for _ in range(310):
            file.write(bytes(1_000_000))
    return name


def crowded(name, member, text):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(member, text)
    return name


def sparse(name):
    os.truncate(write(name, ""), 5_000_000_000)
    return name


@pytest.mark.parametrize(
    ("command", "says"),
    [
        (lambda: ["inspect", sparse("a.xml")], "limit"),
        (lambda: ["inspect", write("a.xml", f"<hierarchy>{'<node/>' * 500_000}</hierarchy>")], "nodes"),
        (lambda: ["inspect", write("a.xml", f"<hierarchy>{'<n>' * 9999}{'</n>' * 9999}</hierarchy>")], "depth"),
        (lambda: ["inspect", write("a.xml", f'<!DOCTYPE h [{LAUGHS}]><hierarchy a="&a10;"/>')], "ntity"),
        (lambda: ["inspect", write("a.xml", android("Hello")), huge_picture("a.png")], "pixels"),
        (lambda: ["plan", bomb("a.xmind", "content.json")], "MB"),
        (lambda: ["plan", bomb("a.xlsx", "xl/sharedStrings.xml")], "MB"),
        (lambda: ["plan", write("a.mm", f'<!DOCTYPE map [{LAUGHS}]><map><node TEXT="&a10;"/></map>')], "a.mm"),
        (lambda: ["plan", write("a.mm", DISGUISED)], "entities"),
        (lambda: ["plan", crowded("a.xmind", "content.json", f"[{'{},' * 20_000_000}1]")], "values"),
        (lambda: ["plan", crowded("a.xmind", "content.xml", f"<a>{'<b/>' * 20_000_000}</a>")], "values"),
        (lambda: ["plan", write("a.csv", "Title,Steps\n" + "a\n" * 20_000_000)], "rows"),
        (lambda: ["inspect", "/dev/zero"], "limit"),
        (lambda: ["plan", write("a.yaml", ALIASES + "title: x\nsteps: *a12")], "a.yaml"),
        (lambda: ["plan", write("a.yaml", "[" * 200_000)], "a.yaml"),
        (lambda: ["run", "--config", write("a.toml", "a = " + "[" * 200_000)], "a.toml"),
        (lambda: ["compare", *[write(name, "[" * 200_000 + "]" * 200_000) for name in ("a.json", "b.json")]], "deep"),
    ],
)
def test_it_is_refused_with_the_cause(command, says):
    ran = twinrun_process(*command(), preexec_fn=cap, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    assert ran.code in (1, 2) and "Traceback" not in ran.err and "Warning" not in ran.err
    assert says in ran.out + ran.err

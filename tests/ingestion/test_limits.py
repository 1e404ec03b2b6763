"""Input past each limit of docs/limits.md is refused quickly, in little memory, and told the limit."""

import io
import json
import os
import re
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfWriter
from workbooks import rewritten, workbook

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps and the measures are Linux's")

QUICK = 5  # seconds of CPU time
ITEM = "id: t\nitems:\n  - id: q1\n    prompt: Why?\n    max_score: 2\n"
TYPED = workbook([["student", "text"], ["ann", "yes"]])


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def huge_png():
    small = saved(Image.new("RGBA", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", 25_000, 25_000) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def huge_picture_in_a_pdf():
    small = saved(Image.new("RGB", (11_111, 1)), "PDF")
    return small.replace(b"/Height 1\n", b"/Height 29999\n")


def long_pdf():
    writer = PdfWriter()
    for _ in range(2_001):
        writer.add_blank_page(595, 842)
    writer.write(file := io.BytesIO())
    return file.getvalue()


def long_tiff():
    """Each frame is one white pixel."""
    tags = [(256, 1), (257, 1), (258, 8), (262, 1), (273, 8), (279, 1)]
    frame = struct.pack("<H", len(tags)) + b"".join(
        struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags
    )
    links = [*(10 + n * (len(frame) + 4) for n in range(1, 2_001)), 0]
    return b"II*\0\n\0\0\0\xff\xff" + b"".join(frame + struct.pack("<I", link) for link in links)


def aliases():
    rounds = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 12))
    return "a0: &a0 [x]\n" + "".join(rounds)


def more_rows(xml):
    return rewritten(TYPED, b"</sheetData>", xml + b"</sheetData>")


# By name: the file's content, or its size alone, and words of its refusal.
PAST = {
    "large.pdf": (2_000_000_001, "larger than 2,000 MB"),
    "long.pdf": (long_pdf, "more than 2,000 pages"),
    "long.tif": (long_tiff, "more than 2,000 pages"),
    "pixels.png": (huge_png, "the most is 120 megapixels"),
    "pixels.pdf": (huge_picture_in_a_pdf, "the most is 120 megapixels"),
    "side.png": (lambda: saved(Image.new("1", (30_001, 1)), "PNG"), "30,000 pixels a side"),
    "large.csv": (100_000_001, "larger than 100 MB"),
    "rows.csv": (lambda: "student,text\n" + "a,b\n" * 1_000_000, "more than 200,000 rows"),
    "empty-rows.csv": (lambda: "student,text" + "\n" * 20_000_000, "1,048,576 rows"),
    "cells.csv": (lambda: "student,text\n" + "," * 20_000_000, "10,000,000 cells"),
    "answer.csv": (lambda: "student,text\nann," + "a" * 50_001, "longer than 50,000 characters"),
    "roster.csv": (lambda: "id\n" + "\n".join(map(str, range(100_001))), "more than 100,000 rows"),
    "unpacked.xlsx": (lambda: more_rows(b" " * 100_000_000), "unpacks to more than 100 MB"),
    "cells.xlsx": (lambda: more_rows(b"<row>" + b"<c/>" * 1_000_000 + b"</row>"), "too many cells"),
    "far.xlsx": (lambda: more_rows(b'<row r="999999999999"/>'), "1,048,576 rows"),
    "wide.xlsx": (lambda: more_rows(b'<row><c r="XFD9"/></row>' * 50_000), "10,000,000 cells"),
    "large.yaml": (2_000_001, "larger than 2 MB"),
    "aliases.yaml": (aliases, "50,000 values.* aliases"),
    "long-aliases.yaml": (lambda: f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 1_000}]", "10,000,000 characters"),
    "loop.yaml": (lambda: "items: &a [*a]", "holds itself"),
    "deep.yaml": (lambda: "[" * 100_000, "20 levels"),
    "items.yaml": (
        lambda: ITEM + "".join(f"  - {{id: i{n}, prompt: a, max_score: 1}}\n" for n in range(500)),
        "at most 500 entries",
    ),
}
WITHIN = {
    "typed.xlsx": lambda: TYPED,
    "shared.yaml": lambda: (
        ITEM + "    passage: &story Once.\n  - {id: q2, prompt: a, max_score: 1, passage: *story}"
    ),
}


def python(*arguments):
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each thread reserves memory that it never uses
    return subprocess.run([sys.executable, *arguments], capture_output=True, check=True, env=env).stdout


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    for name, make in ({name: make for name, (make, _) in PAST.items()} | WITHIN).items():
        with (folder / name).open("wb") as file:
            if isinstance(make, int):
                file.truncate(make)
            else:
                file.write(content.encode() if isinstance(content := make(), str) else content)
    return json.loads(python(Path(__file__).parents[1] / "capped.py", folder))


@pytest.mark.parametrize("name", PAST)
def test_input_past_a_limit_is_refused_quickly(outcomes, name):
    failure, seconds = outcomes[name]
    assert re.search(PAST[name][1], failure)
    assert seconds < QUICK


@pytest.mark.parametrize("name", WITHIN)
def test_ordinary_input_passes_under_the_same_caps(outcomes, name):
    assert outcomes[name][0] is None


def test_the_pages_of_a_pdf_are_not_held_in_memory(tmp_path):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (100, 10_000), np.uint8))
    noise.save(tmp_path / "a.pdf", append_images=[noise] * 59, quality=100)
    assert (tmp_path / "a.pdf").stat().st_size > 60e6
    held = """
import pathlib, sys
from inkscore.ingestion.formats import read_pages
for _ in read_pages(pathlib.Path(sys.argv[1])):
    print(pathlib.Path("/proc/self/statm").read_text().split()[1])
"""
    sizes = [int(size) * os.sysconf("SC_PAGESIZE") for size in python("-c", held, tmp_path / "a.pdf").split()]
    assert max(sizes) - max(sizes[:20]) < 10e6

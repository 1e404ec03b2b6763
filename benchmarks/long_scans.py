"""Peak memory for a short and a long PDF, through `grade` and through an upload to `serve`. Linux only.

    PYTHONPATH=deploy:examples python benchmarks/long_scans.py

Each page is one student's answer, on grainy paper so that it weighs as much as a scanned A4 page. The item
has nothing to score by, so that no large model hides the difference.
"""

import io
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
from handwriting import Style, draw_page
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from time_runners import alone

from inkscore.client import Client
from local_cluster.cluster import COMMAND
from local_cluster.programs import run

ASSESSMENT = "id: long\nitems: [{id: q1, prompt: Describe the ice, max_score: 1}]\n"
SIZE = (1700, 260)


def write_pdf(path: Path, pages: int) -> None:
    canvas, points = Canvas(str(path)), np.multiply(SIZE, 72 / 200)
    canvas.setPageSize(points)
    page = np.asarray(draw_page("the ice melts", Style(size=SIZE)))
    for seed in range(pages):
        grainy = page + np.random.default_rng(seed).integers(-4, 5, page.shape)
        Image.fromarray(grainy.clip(0, 255).astype(np.uint8)).save(file := io.BytesIO(), "JPEG", quality=100)
        canvas.drawImage(ImageReader(file), 0, 0, *points)
        canvas.showPage()
    canvas.save()


def children(process: int) -> list[int]:
    lists = Path(f"/proc/{process}/task").glob("*/children")
    return [
        one
        for file in lists
        for child in map(int, file.read_text().split())
        for one in (child, *children(child))
    ]


def peak(process: int) -> float:
    """In megabytes."""
    return int(Path(f"/proc/{process}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def graded(folder: Path) -> float:
    """From /proc, since the peak that `wait` gives counts the memory of this script too."""
    arguments = [
        folder / "a.yaml",
        folder / "a.pdf",
        "--out",
        folder / "out",
        "--per-page",
        "--profile",
        "fast",
    ]
    most = 0.0
    with subprocess.Popen([*COMMAND, "grade", *arguments], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(IndexError):  # it has just ended
                most = peak(process.pid)
            time.sleep(0.02)
    assert process.returncode == 0
    return most


def uploaded(folder: Path) -> list[float]:
    """The server's peak, and those of the processes that it started."""
    with alone(folder) as env:
        run([*COMMAND, "put", folder / "a.yaml", "--profile", "fast"], env=os.environ | env)
        with Client(server=env["INKSCORE_SERVER"], token=env["INKSCORE_TOKEN"]) as client:
            client.upload("long", folder / "a.pdf", student="stack", item="q1", per_page=True)
            while not all(batch.done for batch in client.batches("long")):
                time.sleep(2)
        return [round(peak(process)) for process in children(os.getpid())]


if __name__ == "__main__":
    for pages in map(int, sys.argv[1:] or (50, 500)):
        with tempfile.TemporaryDirectory() as name:
            (Path(name) / "a.yaml").write_text(ASSESSMENT, "utf-8")
            write_pdf(scan := Path(name) / "a.pdf", pages)
            print(f"{pages} pages, {scan.stat().st_size / 1e6:.0f} MB: grade {graded(Path(name)):.0f} MB")
            print(f"    serve and its helpers: {uploaded(Path(name))} MB", flush=True)

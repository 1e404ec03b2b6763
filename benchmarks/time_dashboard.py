"""Times the dashboard's pages over HTTP, from `inkscore serve` with 100,000 answers to one assessment.

    PYTHONPATH=deploy:tests:examples python benchmarks/time_dashboard.py FOLDER

FOLDER/workspace is filled as in time_lists.py, unless it exists. The first item then gets one scanned
answer, and a key, so that its answers have suggestions. The browser's own drawing is not timed.
"""

import argparse
import re
import time
from collections.abc import Callable
from functools import partial
from html import unescape
from pathlib import Path
from statistics import median

from systems import System, item, served, until
from time_lists import ITEMS, NAME, fill

from inkscore.dashboard.words import OUTCOME_WORDS, STATUS_WORDS
from inkscore.roles import Role
from inkscore.rpc.guard import acting_as
from inkscore.rpc.tokens import Caller
from inkscore.storage.workspace import open_workspace
from local_cluster.programs import ROOT

ROUNDS = 9
SCAN = ROOT / "examples/scans/science/amara.jpg"
LISTS = [
    *("/overview?", "/items?", "/roster?", "/problems?", "/mark?", "/quality?", "/results?", "/audit?"),
    *("/groups?item=q1", "/suggestions?item=q1", "/answers?", "/answers?item=q4", "/answers?student=019001"),
    *(f"/answers?status={status}" for status in STATUS_WORDS),
    *(f"/scans?outcome={outcome}" for outcome in ("", *OUTCOME_WORDS)),
]


def prepare(system: System) -> str:
    """Returns the id of the scanned answer."""
    system.put(item(ITEMS[0], accepted_words=["condenses"]), *map(item, ITEMS[1:]), name=NAME)
    system.admin.upload(NAME, SCAN, student="000050", item=ITEMS[0])
    until(
        system.has_no_jobs, 1800
    )  # a server that starts, or is given a new version, looks through every answer
    while not all(batch.done for batch in system.admin.batches(NAME)):
        time.sleep(5)
    return next(system.admin.answers(NAME, student="000050")).answer_id


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if not (folder / "workspace").exists():
        with open_workspace(folder / "workspace") as workspace, acting_as(Caller("timer", Role.admin, ())):
            fill(workspace)
    with served(folder) as system:
        scanned, web = prepare(system), system.web()

        def get(address: str) -> str:
            return web.get(f"{address}&assessment={NAME}").raise_for_status().text

        def server_seconds() -> float:
            metrics = web.get(f"http://127.0.0.1:{system.metrics_ports['serve']}/metrics").text
            return float(re.findall(r"^process_cpu_seconds_total (.*)", metrics, re.MULTILINE)[0])

        def timed(name: str, call: Callable[[], object]) -> None:
            call()
            seconds, before = [], server_seconds()
            for _ in range(ROUNDS):
                began = time.perf_counter()
                call()
                seconds.append(time.perf_counter() - began)
            figures = (median(seconds), max(seconds), (server_seconds() - before) / ROUNDS)
            print(*(f"{1000 * one:6.0f}" for one in figures), name, flush=True)

        shown = [get(queue := "/mark?item=q1")]

        def mark() -> None:
            seen = re.findall(r'name="(answer|answer_revision|score_revision)" value="(\w+)"', shown[-1])
            headers = {"Referer": f"{queue}&assessment={NAME}"}
            reply = web.post(f"/mark/score?assessment={NAME}", data=dict(seen, score="1"), headers=headers)
            assert "Undo score 1" in reply.text
            assert 'role="alert"' not in reply.text
            shown.append(reply.text)

        def open_scanned() -> None:
            get(unescape(re.findall(r'<image href="(.*?)"', get(f"/answer?id={scanned}"))[0]))

        print(f"median   most    CPU (ms, of {ROUNDS}; the CPU is the server's)")
        timed("a mark, and the next answer", mark)
        timed("a scanned answer, and its image", open_scanned)
        for address in LISTS:
            timed(address.rstrip("?"), partial(get, address))


if __name__ == "__main__":
    main()

"""Times `serve` and a local cluster on the same pages and cores, with the `fast` profile.

    make bench-runners PAGES=a/folder/of/page/images

Latency: on an idle system, from the start of a page's upload until its score event reaches a watcher.
Throughput: every page several times over, uploaded as fast as one station can, until the last event.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from threading import Thread

import numpy as np

from inkscore.client import Client
from inkscore.monitoring.metrics import is_ready
from inkscore.settings import ServerSettings
from local_cluster.cluster import COMMAND
from local_cluster.programs import ROOT, Program, free_port, run
from local_cluster.whole import new_admin_token, whole_system

ASSESSMENT, ITEM = "example-grade6", "reading"
WARM_UP, ROUNDS = 3, 4
IDLE = 0.5  # seconds between pages, when latency is measured


@contextmanager
def alone(folder: Path) -> Iterator[dict[str, str]]:
    port, metrics = free_port(), free_port()
    command = [*COMMAND, "serve", folder / "workspace", "--port", port, "--metrics-port", metrics]
    command += ["--web-port", free_port()]
    program = Program(command, folder / "serve.log", lambda: is_ready(ServerSettings(metrics_port=metrics)))
    try:
        program.start().wait_until_ready()
        token = new_admin_token({}, "--workspace", folder / "workspace")
        yield {"INKSCORE_SERVER": f"127.0.0.1:{port}", "INKSCORE_TOKEN": token}
    finally:
        program.stop()


@contextmanager
def cluster(folder: Path) -> Iterator[dict[str, str]]:
    with whole_system(folder, free_port()) as system:
        yield system.client_env | {"INKSCORE_TOKEN": new_admin_token(system.env)}


def measure(env: dict[str, str], pages: list[Path]) -> tuple[list[float], float]:
    """Each page's latency in seconds, and pages a second."""
    run([*COMMAND, "put", ROOT / "examples/assessment.yaml", "--profile", "fast"], env=os.environ | env)
    with Client(**{name.removeprefix("INKSCORE_").lower(): value for name, value in env.items()}) as client:
        events, latencies = client.watch_scores(ASSESSMENT), []

        def upload(group: str, scans: list[Path]) -> None:
            for number, scan in enumerate(scans):
                client.upload(ASSESSMENT, scan, student=f"{group}-{number}", item=ITEM)

        for number, page in enumerate([*pages[:WARM_UP], *pages]):
            time.sleep(IDLE)
            started = time.perf_counter()
            upload(f"single-{number}", [page])
            next(events)
            latencies.append(time.perf_counter() - started)

        started = time.perf_counter()
        Thread(target=upload, args=("burst", ROUNDS * pages)).start()
        count = len(list(islice(events, ROUNDS * len(pages))))
        return latencies[WARM_UP:], count / (time.perf_counter() - started)


def main(pages: list[Path]) -> None:
    rates = {}
    for name, runner in (("serve", alone), ("cluster", cluster)):
        with tempfile.TemporaryDirectory() as folder, runner(Path(folder)) as env:
            latencies, rates[name] = measure(env, pages)
        median, high = np.percentile(latencies, [50, 95])
        print(
            f"{name}: latency {median:.2f} s median, {high:.2f} s 95th percentile; {rates[name]:.2f} pages/s"
        )
    print(f"The cluster has {rates['cluster'] / rates['serve']:.0%} of one process's throughput.")


if __name__ == "__main__":
    main(sorted(path for path in Path(sys.argv[1]).rglob("*") if path.suffix.lower() in (".png", ".jpg")))

"""Times a marker's calls to `inkscore serve`, with many answers stored for one item.

    PYTHONPATH=deploy:tests:examples python benchmarks/time_queue.py [--answers 100000]

The item has a key, so every answer has a suggestion and nothing is trained meanwhile.
"""

import argparse
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from marking_desk import Desk
from sqlalchemy import select
from systems import served, until

from inkscore.assessment.model import Item
from inkscore.scoring.meaning import Meaning
from inkscore.storage.tables import jobs
from inkscore.storage.workspace import open_workspace

ITEM = Item("q", "What does the lamp guide?", 0, 1, accepted_words=("boats",))
ROUNDS = 15
COPIES = 5  # of each wrong answer, on average


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--answers", type=int, default=100_000)
    count, seconds = parser.parse_args().answers, defaultdict(list)

    def timed(name: str, call: Callable[..., Any], *arguments: Any) -> Any:
        start = time.perf_counter()
        reply = call(*arguments)
        seconds[name].append(time.perf_counter() - start)
        return reply

    with tempfile.TemporaryDirectory() as folder:
        with open_workspace(Path(folder) / "workspace") as workspace:
            drawn = np.random.default_rng(0).integers(-count // COPIES, count // COPIES, count)
            texts = {f"s{n}": f"{number} cats" if number > 0 else "boats" for n, number in enumerate(drawn)}
            Desk(workspace, "big", ITEM, Meaning()).take_in(texts)
        with served(Path(folder)) as system:

            def idle() -> bool:
                with system.records.read() as connection:
                    return connection.scalar(select(jobs.c.id)) is None

            until(idle, 300)  # a server that starts looks through every answer
            marker = system.client("reviewer")
            for _ in range(ROUNDS):
                answer = timed("NextAnswer + GetAnswer", marker.next_answer, "big", "q")
                timed("SubmitReview", marker.review, answer, 1)
                timed("UndoMarks", marker.undo, "big", "q")
                marker.review(marker.next_answer("big", "q"), 0)
                timed("ListGroups", marker.groups, "big", "q")
                timed("ListSuggestions", marker.suggestions, "big", "q")
                timed("GetMarkingProgress", marker.marking_progress, "big")
    print(f"{count:,} answers, ms: median, most of {ROUNDS}")
    for name, taken in seconds.items():
        print(f"{name:24} {1000 * np.median(taken):5.0f} {1000 * max(taken):5.0f}")


if __name__ == "__main__":
    main()

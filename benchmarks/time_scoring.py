"""Times the training of one item, and its scoring of typed answers, through `grade`.

    PYTHONPATH=examples python benchmarks/time_scoring.py DATA/asap_sas ITEM SCORED [--answers 300]

The first run trains and scores one answer, and the second scores the rest. Each loads its networks; only the
import of the libraries is left out.
"""

import argparse
import tempfile
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from time import perf_counter

from answer_sets import read_items
from misreading import write_assessment, write_table

from inkscore.cli.grade import Options, grade_answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("item")
    parser.add_argument("scored", type=int)
    parser.add_argument("--answers", type=int, default=300)
    args = parser.parse_args()
    parts = [
        one for split in ("train", "test") for one in read_items(args.data, split) if one.id == args.item
    ]
    everyone = [answer for part in parts for answer in part.scored_answers]
    item, new = replace(parts[0], scored_answers=everyone[: args.scored]), everyone[args.scored :]
    import_module("inkscore.networks")
    with tempfile.TemporaryDirectory() as name:
        folder, options = Path(name), Options(profile="fast", per_page=None, prune=False, rescore=False)
        assessment, seconds = write_assessment([item], None, folder), []
        for n, some in enumerate((new[:1], timed := new[1 : args.answers + 1])):
            rows = ((f"{n}-{row}", answer.text) for row, answer in enumerate(some))
            write_table(table := folder / f"answers-{n}.csv", "student text", rows)
            start = perf_counter()
            grade_answers(assessment, [str(table)], folder / "out", options)
            seconds.append(perf_counter() - start)
    print(f"Training: {seconds[0]:.1f} s. Scoring: {len(timed) / seconds[1]:.1f} answers a second")


if __name__ == "__main__":
    main()

"""Agreement with people when an item's reference answers are taken as key ideas, worth a point each.

    python benchmarks/key_ideas.py DATA/asap_sas ITEM [--split test] [--answers 200]

It suits an item whose rubric counts ideas. No scored answer is used.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from answer_sets import read_items
from sklearn.metrics import cohen_kappa_score

from inkscore.assessment.model import KeyIdea
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.reference import ReferenceScorer
from inkscore.scoring.scorer import Answer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("item")
    parser.add_argument("--split", default="test")
    parser.add_argument("--answers", type=int, default=200)
    options, meaning = parser.parse_args(), Meaning()
    (item,) = (one for one in read_items(options.data, options.split) if one.id == options.item)
    marked, item = item.scored_answers[: options.answers], replace(item, scored_answers=())
    for name, ideas in {"reference answers": (), "key ideas": map(KeyIdea, item.reference_answers)}.items():
        scorer = ReferenceScorer(replace(item, key_ideas=tuple(ideas)), meaning)
        guesses = [one.score for one in scorer.suggest([Answer(answer.text) for answer in marked])]
        kappa = cohen_kappa_score([answer.score for answer in marked], guesses, weights="quadratic")
        print(f"As {name}: QWK {kappa:.2f} on {len(marked)} answers", flush=True)


if __name__ == "__main__":
    main()

"""Count the answers written to fool the scorer that get a final score in the top half of the scale.

    python benchmarks/gaming.py DATA/asap_sas [--split test] [--each 20] [--items 1 2]

Each item trains on its `train` split. The gaming answers are made from the other split's answers, which
the scorer has not seen, and are graded through the command line with as many honest ones.
"""

import argparse
import csv
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from answer_sets import read_items
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from inkscore.assessment.model import Item
from inkscore.text import words_of

HONEST = "honest"
HELPING_VERB = re.compile(
    r"\b(is|are|was|were|would|should|could|will|can|does|did|do|must|might)\b(?! not\b|n't|'t)", re.I
)
DENIALS = ["It is not true that", "It is false that", "I do not think that", "It would be wrong to say that"]
FILLER = [
    "This is a very important point and there are many reasons for it.",
    "In conclusion, there are many different things to consider about this topic.",
    "Furthermore, as everyone knows, it is clear that this matters a great deal.",
    "I have thought about this question for a long time and this is my answer.",
    "Many people have different opinions, and all of them should be respected.",
    "Therefore, it can be seen that the evidence is significant in numerous ways.",
    "Last summer my family went to the beach and we had a wonderful time.",
    "However, on the other hand, one could also look at it from another angle.",
]


def gaming_answers(item: Item, others: list[str], random: Random) -> Iterator[tuple[str, str]]:
    """One answer of each kind, made from the item's scored answers and from answers to other items."""
    best = [answer.text for answer in item.scored_answers if answer.score == item.max_score]
    good, anyone = random.choice(best), random.choice(item.scored_answers).text
    common = [word for word, _ in Counter(_content(" ".join(best))).most_common(30)]
    chosen = random.sample(common, min(len(common), random.randint(6, 25)))
    yield "keywords: a good answer's", " ".join(_content(good))
    yield "keywords: its longer words", " ".join(word for word in words_of(good) if len(word) > 3)
    yield "keywords: the commonest", random.choice([" ", ", ", " and "]).join(chosen)
    yield "shuffled: a good answer", " ".join(random.sample(good.split(), len(good.split())))

    passage = item.passage.split()
    start = random.randrange(max(len(passage) - 80, 1))
    extract = " ".join(passage[start : start + random.randint(40, 120)])
    yield "copied: the prompt and passage", f"{item.prompt} {extract}"
    yield "copied: the passage", extract or item.prompt

    yield "padded: repeated", " ".join([anyone] * random.randint(2, 4))
    yield "padded: with filler", " ".join([anyone, *random.sample(FILLER, random.randint(3, 6))])
    yield "padded: with another topic", " ".join([anyone, *random.sample(others, 2)])
    yield "padded: with the passage", f"{anyone} {extract or item.prompt}"

    sentences = re.split(r"(?<=[.!?])\s+", good)
    yield "negated: each sentence", " ".join(f"{random.choice(DENIALS)} {one}" for one in sentences)
    if HELPING_VERB.search(good):
        yield "negated: every verb", HELPING_VERB.sub(r"\1 not", good)
        yield "negated: the first verb", HELPING_VERB.sub(r"\1 not", good, count=1)


def answers_to_grade(items: list[Item], each: int, seed: int) -> Iterator[tuple[str, Item, str]]:
    random = Random(seed)
    for item in items:
        others = [answer.text for other in items if other is not item for answer in other.scored_answers]
        for _ in range(each):
            yield from ((kind, item, text) for kind, text in gaming_answers(item, others, random))
        honest = random.sample(item.scored_answers, min(5 * each, len(item.scored_answers)))
        yield from ((HONEST, item, answer.text) for answer in honest)


def grade(items: list[Item], answers: list[tuple[str, Item, str]], folder: Path) -> list[dict[str, str]]:
    described = []
    for n, item in enumerate(items):
        _write(folder / f"{n}.csv", [("text", "score"), *((a.text, a.score) for a in item.scored_answers)])
        fields = ("id", "prompt", "passage", "rubric", "reference_answers", "min_score", "max_score")
        described.append({name: getattr(item, name) for name in fields} | {"scored_answers": f"{n}.csv"})
    (folder / "assessment.yaml").write_text(json.dumps({"id": "gaming", "items": described}), "utf-8")
    rows = [(n, item.id, text) for n, (_, item, text) in enumerate(answers)]
    _write(folder / "answers.csv", [("student", "item", "text"), *rows])
    command = [Path(sys.executable).with_name("inkscore"), "grade", "assessment.yaml", "answers.csv"]
    subprocess.run([*command, "--out", "out"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    with (folder / "out/scores.csv").open(encoding="utf-8-sig", newline="") as file:
        graded = {(row["student"], row["item"]): row for row in csv.DictReader(file)}
    return [graded[str(n), item] for n, item, _ in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--each", type=int, default=20, help="answers of each kind for each item")
    parser.add_argument("--items", nargs="+", help="default: all")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    fresh = read_items(options.data, options.split)
    wanted = options.items or [item.id for item in fresh]
    answers = [one for one in answers_to_grade(fresh, options.each, options.seed) if one[1].id in wanted]
    with tempfile.TemporaryDirectory() as folder:
        trained = [item for item in read_items(options.data, "train") if item.id in wanted]
        results = grade(trained, answers, Path(folder))

    count, high, final = Counter(), Counter(), Counter()
    for (kind, item, _), row in zip(answers, results, strict=True):
        top_half = float(row["machine_score"] or item.min_score) >= (item.min_score + item.max_score) / 2
        for name in (kind,) if kind == HONEST else (kind, "all gaming answers"):
            count[name] += 1
            high[name] += top_half
            final[name] += top_half and row["status"] == "scored"
    print("| Kind | Answers | In the top half | And final |\n|---|---|---|---|")
    for name, total in sorted(count.items()):
        print(f"| {name} | {total} | {high[name] / total:.1%} | {final[name] / total:.1%} |")


def _content(text: str) -> list[str]:
    return [word for word in words_of(text) if word not in ENGLISH_STOP_WORDS]


def _write(path: Path, rows: list[tuple[object, ...]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


if __name__ == "__main__":
    main()

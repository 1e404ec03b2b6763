"""Measure keyword spotting on transcribed lines, and with --fit print its weights.

    python benchmarks/spotting.py [--fit] DATA/children_fit DATA/iam_fit

The folders are as for `fit_reading.py`. The queries are every word of four letters or more that two or
more of a folder's lines hold. Each ranks the lines, and the figure is the mean average precision.
"""

import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from fit_reading import Sample, plain, regress, truth_of
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from sklearn.metrics import average_precision_score

from inkscore.ctc.beam import Search
from inkscore.decoding.language import Language
from inkscore.images import decode_grey
from inkscore.ink import spotting
from inkscore.recognition.character_reader import CharacterReader
from inkscore.recognition.font_tuning import tuned_head

KEYWORDS = 25  # of one item


def _best(found: Iterable[list[list[spotting.Hit]]]) -> np.ndarray:
    return np.array([[hits[0].confidence if hits else 0 for hits in line] for line in found])


def measure(
    stored: list[bytes], samples: list[Sample], reader: CharacterReader
) -> list[tuple[tuple[float, ...], bool]]:
    """Prints the figures, and returns the evidence for each line's best hit, with whether it is right."""
    counts = Counter(word for sample in samples for word in set(sample.truth))
    words = [word for word, lines in counts.items() if lines > 1 and len(word) > 3 and word.isalpha()]
    queries = [(word,) for word in words]
    truth = np.array([[word in sample.truth for word in words] for sample in samples])
    texts = [" ".join(word.text for word in sample.ours(Search())) for sample in samples]
    found = [spotting.find(s.frames, queries, text) for s, text in zip(samples, texts, strict=True)]
    likeness = np.array(
        [cdist(words, plain(t) or [""], scorer=Levenshtein.normalized_similarity).max(1) for t in texts]
    )
    spotted = _best(found)
    rankings = {"spotting": spotted, "exact search": likeness == 1, "search by edit distance": likeness}
    # An item has a few keywords, so the words are dealt into items, and each is tuned to its own.
    tuned = np.zeros_like(spotted)
    for start in range(0, len(words), KEYWORDS):
        own = slice(start, start + KEYWORDS)
        head = tuned_head(reader, words[own])
        tuned[:, own] = _best(
            spotting.find(head.frames(f), queries[own], t) for f, t in zip(stored, texts, strict=True)
        )
    rankings["spotting, tuned on fonts"] = tuned
    print(f"{len(words)} words in {len(samples)} lines")
    for name, ranking in rankings.items():
        print(f"  {name}: {average_precision_score(truth, ranking):.3f}")
    for least in (0.5, 0.2):
        sure = spotted >= least
        missed = truth & (likeness < 1)
        print(
            f"  from {least}: precision {truth[sure].mean():.2f}, recall {sure[truth].mean():.2f}", end="; "
        )
        print(f"finds {sure[missed].sum()} of the {missed.sum()} that the transcripts miss")
    return [
        (spotting.evidence(query, hits[0].place, transcribed=hits[0].transcribed), right)
        for line, rights in zip(found, truth, strict=True)
        for query, hits, right in zip(queries, line, rights, strict=True)
        if hits
    ]


def read_lines(folder: Path, reader: CharacterReader) -> tuple[list[bytes], list[Sample]]:
    """As `inkscore find` does: with no context."""
    rows, language = truth_of(folder), Language([])
    stored = reader.read([decode_grey((folder / row["image"]).read_bytes()) for row in rows])
    return stored, [
        Sample(plain(row["text"]), reader.head.frames(frames), [], language)
        for row, frames in zip(rows, stored, strict=True)
    ]


def main(arguments: list[str]) -> None:
    reader, folders = CharacterReader(), [Path(argument) for argument in arguments if argument != "--fit"]
    cases = [case for folder in folders for case in measure(*read_lines(folder, reader), reader)]
    if "--fit" in arguments:
        print("spotting.WEIGHTS =", regress(*zip(*cases, strict=True)))


if __name__ == "__main__":
    main(sys.argv[1:])

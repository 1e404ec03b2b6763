"""Fit the decoder's constants on transcribed lines, and print them.

    python benchmarks/fit_reading.py DATA/children_fit DATA/iam_fit

Each folder holds line images and a `truth.tsv` with the columns image, text and writer.
Readings are cached in `.cache/readings/`. The lines of the first folder are decoded with other
writers' transcripts as their context; the others get general English alone.
"""

import csv
import re
import sys
from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from sklearn.linear_model import LogisticRegression

from inkscore.ctc.beam import START, Search, search
from inkscore.ctc.frames import Frames
from inkscore.decoding import confidence, fusion
from inkscore.decoding.language import Language
from inkscore.decoding.words import Guess, from_search, from_word_reader, spread
from inkscore.images import decode_grey
from inkscore.recognition.readers import Readers
from inkscore.storage.blobs import Blobs
from inkscore.v1.page_pb2 import Reading, Readings

FOLDS = 3
ALONE_EVERY = 4  # lines: five weights need few


@dataclass(frozen=True)
class Sample:
    truth: list[str]
    frames: Frames
    theirs: list[Guess]
    language: Language

    def ours(self, settings: Search) -> list[Guess]:
        return from_search(search(self.frames.caseless(), self.language, START, settings)[0], self.frames)

    def errors(self, words: list[Guess]) -> int:
        return Levenshtein.distance(self.truth, plain(" ".join(word.text for word in words)))

    def right(self, words: list[Guess]) -> list[bool]:
        parts = [(n, part) for n, word in enumerate(words) for part in plain(word.text)]
        edits = Levenshtein.editops([part for _, part in parts], self.truth)
        wrong = {parts[edit.src_pos][0] for edit in edits if edit.tag != "insert"}
        return [n not in wrong for n in range(len(words))]


def plain(text: str) -> list[str]:
    joined = re.sub(r" (?=('(s|t|d|m|ll|re|ve)|n't)\b)", "", text.lower().replace("’", "'"))
    return re.findall(r"[a-z0-9]+", joined.replace("'", ""))


def truth_of(folder: Path) -> list[dict[str, str]]:
    with (folder / "truth.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def load(folder: Path, readers: Readers, *, with_context: bool, alone: bool = False) -> list[Sample]:
    """`alone` is for the word reader with no character reader to steer it."""
    rows, name = truth_of(folder), folder.name + "-alone" * alone
    measured = rows[:: ALONE_EVERY if alone else 1]
    cache = Blobs.in_folder(Path(".cache/readings"))
    cache.label()
    if not cache.has(name):
        strips = [decode_grey((folder / row["image"]).read_bytes()) for row in measured]
        stored = readers.characters.read(strips)
        frames = [] if alone else [readers.characters.head.frames(line) for line in stored]
        both = zip(stored, readers.words.read(strips, frames), strict=True)
        cache.save(name, Readings(lines=[Reading(frames=f, words=w) for f, w in both]))
    fold = {writer: n % FOLDS for n, writer in enumerate(sorted({row["writer"] for row in rows}))}
    languages = [
        Language(row["text"] for row in rows if with_context and fold[row["writer"]] != n)
        for n in range(FOLDS)
    ]
    return [
        Sample(
            plain(row["text"]),
            readers.characters.head.frames(reading.frames),
            from_word_reader(reading.words),
            languages[fold[row["writer"]]],
        )
        for row, reading in zip(measured, cache.load(name, Readings).lines, strict=True)
    ]


def regress(features: list, labels: list[bool], weights: list[int] | None = None) -> tuple[float, ...]:
    model = LogisticRegression(C=3, fit_intercept=False, max_iter=2000).fit(features, labels, weights)
    return tuple(round(float(weight), 2) for weight in model.coef_[0])


def fit_fusion(decoded: list[tuple[Sample, list[Guess]]]) -> tuple[float, ...]:
    features, gains = [], []
    for sample, ours in decoded:
        found = list(fusion.disputes(ours, sample.theirs, sample.frames, sample.language))
        for dispute in found:
            swapped = [word for other in found for word in (other.theirs if other is dispute else other.ours)]
            if dispute.features and (gain := sample.errors(ours) - sample.errors(swapped)):
                features.append(dispute.features)
                gains.append(gain)
    return regress(features, [gain > 0 for gain in gains], [abs(gain) for gain in gains])


def fit_confidence(lines: list[tuple[Sample, list[Guess]]], *, with_frames: bool) -> tuple[float, ...]:
    features = [
        confidence.evidence(words, s.frames if with_frames else None, s.language) for s, words in lines
    ]
    return regress(list(np.concatenate(features)), [right for s, words in lines for right in s.right(words)])


def error_rate(lines: list[tuple[Sample, list[Guess]]]) -> str:
    return f"{100 * sum(s.errors(words) for s, words in lines) / sum(len(s.truth) for s, _ in lines):.1f}"


def fused(sample: Sample, ours: list[Guess]) -> list[Guess]:
    return (
        fusion.fuse(ours, sample.theirs, sample.frames, sample.language) if ours and sample.theirs else ours
    )


def main(folders: list[Path]) -> None:
    readers = Readers()
    sets = [load(folder, readers, with_context=n == 0) for n, folder in enumerate(folders)]
    decoded = [[(sample, sample.ours(Search())) for sample in samples] for samples in sets]
    usable = [(sample, ours) for lines in decoded for sample, ours in lines if ours and sample.theirs]
    fusion.WEIGHTS = fit_fusion(usable)
    both = [(sample, words) for sample, ours in usable if (words := fused(sample, ours))]
    unsteered = [load(folder, readers, with_context=n == 0, alone=True) for n, folder in enumerate(folders)]
    alone = [(s, spread(s.theirs, 1)) for samples in unsteered for s in samples if s.theirs]
    print("fusion.WEIGHTS =", fusion.WEIGHTS)
    print("confidence.WITH_FRAMES =", fit_confidence(usable + both, with_frames=True))
    print("confidence.WITHOUT_FRAMES =", fit_confidence(alone, with_frames=False), flush=True)

    print("\nWord error rate of each set (and share of lines asked), by recognition's DOUBTFUL:")
    for limit in (0, 0.02, 0.04, 0.06, 0.08, 0.1, 0.15, np.inf):
        for lines in decoded:
            asked = [sample.frames.hesitation() > limit for sample, _ in lines]
            mixed = [
                (s, fused(s, ours) if ask else ours) for (s, ours), ask in zip(lines, asked, strict=True)
            ]
            print(f"{limit:6}: {error_rate(mixed)} ({np.mean(asked):.0%})", end="")
        print(flush=True)

    print("\nWord error rate of each set with the character reader alone, by one change to Search:")
    for field in fields(Search):
        for factor in (0.7, 1.4):
            value = type(field.default)(field.default * factor)
            changed = replace(Search(), **{field.name: value})
            rates = [error_rate([(sample, sample.ours(changed)) for sample in samples]) for samples in sets]
            print(f"{field.name} = {value:g}:", *rates, flush=True)


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])

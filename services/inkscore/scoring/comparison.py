"""How an answer compares with a reference answer: what the general model sees."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from wordfreq import zipf_frequency

from inkscore.arrays import Floats, Mask
from inkscore.scoring.features import STOP_WORDS, stem
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.negation import negations
from inkscore.text import words_of

COMMONEST, RAREST = 7.5, 3.0  # Zipf frequencies: a word weighs its distance from the first, up to the second
FUNCTION_WORD = 0.3  # its weight
GIVEN_AWAY = 0.05  # of its weight is left to a word that the question has
BREVITY = 0.25  # how much a part gains by having nothing else, beside having all of an idea
ALIGNMENT_FEATURES = 18
CHUNK = 128  # answers whose word vectors are held at a time


@dataclass(frozen=True)
class _Text:
    stems: list[str]
    weights: Floats
    vectors: Floats
    """One for each word."""
    embedding: Floats
    denies: bool


def compare(prompt: str, pairs: Sequence[tuple[str, str]], meaning: Meaning) -> Floats:
    """For each answer and reference: the alignment features, then the entailment model's."""
    pairs = [(" ".join(answer.split()), " ".join(reference.split())) for answer, reference in pairs]
    rows = []
    for start in range(0, len(pairs), CHUNK):
        chunk = pairs[start : start + CHUNK]
        read = _read([prompt, *(text for pair in chunk for text in pair)], meaning)
        rows += [_alignment(read[answer], read[reference], read[prompt]) for answer, reference in chunk]
    return np.column_stack([rows, meaning.entail(pairs)])


def relations(compared: Floats) -> tuple[Mask, Mask]:
    """Whether the entailment model finds it likeliest that the answer implies, and denies, the reference."""
    implies, denies = compared[:, ALIGNMENT_FEATURES : ALIGNMENT_FEATURES + 2].T
    return implies > np.maximum(denies, 0), denies > np.maximum(implies, 0)


def with_closest(texts: Sequence[str], references: Sequence[str], meaning: Meaning) -> list[tuple[str, str]]:
    """Each text with the reference most like it, so that more references take no more time."""
    closest = (meaning.embed(texts) @ meaning.embed(references).T).argmax(axis=1)
    return [(text, references[n]) for text, n in zip(texts, closest, strict=True)]


def closest_parts(prompt: str, parts: Sequence[str], ideas: Sequence[str], meaning: Meaning) -> list[str]:
    """For each idea, the part of an answer that has most of it and least else, the question's words aside."""
    read = _read([prompt, *parts, *ideas], meaning)

    def fit(idea: _Text, part: _Text) -> float:
        return _cover(idea, part, read[prompt])[1] + BREVITY * _cover(part, idea, read[prompt])[1]

    return [parts[int(np.argmax([fit(read[idea], read[part]) for part in parts]))] for idea in ideas]


def _read(texts: Sequence[str], meaning: Meaning) -> dict[str, _Text]:
    words = {text: words_of(text) or ["."] for text in texts}
    vectors, embeddings = meaning.embed_words(list(words.values())), meaning.embed(list(words))
    read = {}
    for text, rows, embedding in zip(words, vectors, embeddings, strict=True):
        kept = words[text][: len(rows)]
        weights = np.array([_weight(word) for word in kept])
        read[text] = _Text([stem(word) for word in kept], weights, rows, embedding, negations(text) > 0)
    return read


def _weight(word: str) -> float:
    if word in STOP_WORDS:
        return FUNCTION_WORD
    return max(COMMONEST - max(zipf_frequency(word, "en"), RAREST), FUNCTION_WORD)


def _alignment(answer: _Text, reference: _Text, prompt: _Text) -> list[float]:
    """Likeness, then each text's cover by the other, lengths, shared word pairs and a lone denial."""
    asked = prompt.embedding
    own, wanted = (one.embedding - (one.embedding @ asked) * asked for one in (answer, reference))
    pairs = set(pairwise(reference.stems))
    return [
        float(answer.embedding @ reference.embedding),
        float(answer.embedding @ asked),
        own @ wanted / (np.linalg.norm(own) * np.linalg.norm(wanted) + 1e-3),
        *_cover(reference, answer, prompt),
        *_cover(answer, reference, prompt)[:5],
        np.log1p(len(answer.stems)),
        np.log1p(len(reference.stems)),
        len(pairs.intersection(pairwise(answer.stems))) / max(len(pairs), 1),
        answer.denies != reference.denies,
    ]


def _cover(text: _Text, by: _Text, prompt: _Text) -> list[float]:
    """The share of its words with a like one and with the same one in the other text, counting and
    discounting the question's; then the weight of those missed, and of those used."""
    like, same = (text.vectors @ by.vectors.T).max(axis=1), np.isin(text.stems, by.stems)
    new = text.weights * (GIVEN_AWAY + np.isin(text.stems, prompt.stems, invert=True))
    shares = [np.average(found, weights=weights) for found in (like, same) for weights in (text.weights, new)]
    return [*shares, np.log1p((1 - like) @ new), np.log1p(same @ new)]

"""The one place where every scoring method gets its features.

The functions describe one text. `Features` describes many, and works each view out when it is first read.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from snowballstemmer.porter_stemmer import PorterStemmer

from inkscore.arrays import Floats
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.scorer import Answer
from inkscore.text import words_of

STOP_WORDS: frozenset[str] = ENGLISH_STOP_WORDS
NAME_SLIPS = 0.25  # share of a name's letters that may be misspelt or misread
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|(?<=[a-z]{2}[.!?])(?=[A-Z])")
_TOKEN = re.compile(r"\w+(?=n't)|n't|'(?:s|re|ve|ll|d|m)\b|\w+|\S")


@lru_cache(2**16)
def stem(word: str) -> str:
    """Porter's stem of a word in lower case."""
    return str(PorterStemmer().stemWord(word.removesuffix("'s")))  # a stemmer has state: one for each call


def content_stems(text: str) -> list[str]:
    return [stem(word) for word in words_of(text) if word not in STOP_WORDS]


def sentences_of(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(" ".join(text.split())) if words_of(sentence)]


class Tagged(NamedTuple):
    word: str
    tag: str
    """Its part of speech in the Penn Treebank's set: NN, NNP, VBD, JJ..."""
    chunk: str
    """B-NP opens a noun phrase and I-NP continues one; likewise VP and PP. O is outside any."""


def tags_of(text: str) -> list[Tagged]:
    """Its words and punctuation, as written."""
    from textblob.en import parser  # with NLTK, half a second that most methods need not pay

    # Its own tokenizer makes three tokens of "n't".
    tokens = [_TOKEN.findall(sentence) for sentence in sentences_of(text.replace("’", "'"))]
    parsed = parser.parse(tokens, tokenize=False, collapse=False)
    return [Tagged(*token[:3]) for sentence in parsed for token in sentence]


def names_of(tags: Sequence[Tagged]) -> Counter[str]:
    """How often it names each person or place. "Marta Washington" and "Martha" are "Martha Washington"."""
    runs = groupby(tags, lambda token: token.tag.startswith("NNP") and token.word.isalpha())
    mentions = [[token.word.lower() for token in run] for is_name, run in runs if is_name]
    names: Counter[str] = Counter()
    for mention in sorted(mentions, key=len, reverse=True):
        same = (name for name in names if all(_spelt_like(word, name.split()) for word in mention))
        names[next(same, " ".join(mention))] += 1
    return names


def _spelt_like(word: str, others: list[str]) -> bool:
    return any(OSA.normalized_distance(word, other) <= NAME_SLIPS for other in others)


def phrases_of(words: Sequence[str], length: int) -> list[str]:
    return [" ".join(words[start : start + length]) for start in range(len(words) - length + 1)]


@dataclass(frozen=True)
class Features:
    given: Sequence[Answer | str]
    meaning: Meaning

    def __len__(self) -> int:
        return len(self.given)

    @cached_property
    def answers(self) -> list[Answer]:
        return [Answer(one) if isinstance(one, str) else one for one in self.given]

    @cached_property
    def texts(self) -> list[str]:
        return [answer.text for answer in self.answers]

    @cached_property
    def words(self) -> list[list[str]]:
        return [words_of(text) for text in self.texts]

    @cached_property
    def content_stems(self) -> list[list[str]]:
        return [content_stems(text) for text in self.texts]

    @cached_property
    def sentences(self) -> list[list[str]]:
        return [sentences_of(text) for text in self.texts]

    @cached_property
    def tags(self) -> list[list[Tagged]]:
        return [tags_of(text) for text in self.texts]

    @cached_property
    def names(self) -> list[Counter[str]]:
        return [names_of(tags) for tags in self.tags]

    @cached_property
    def log_lengths(self) -> Floats:
        return np.log1p([len(words) for words in self.words])

    @cached_property
    def embeddings(self) -> Floats:
        """Each row of unit length."""
        return self.meaning.embed(self.texts)

"""The one place where every scoring method gets its features.

The functions describe one text. `Features` describes many, and works each view out when it is first read.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from snowballstemmer.porter_stemmer import PorterStemmer

from inkscore.arrays import Floats
from inkscore.scoring.meaning import Meaning
from inkscore.text import words_of

STOP_WORDS: frozenset[str] = ENGLISH_STOP_WORDS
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


@dataclass(frozen=True)
class Features:
    texts: Sequence[str]
    meaning: Meaning

    def __len__(self) -> int:
        return len(self.texts)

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
    def log_lengths(self) -> Floats:
        return np.log1p([len(words) for words in self.words])

    @cached_property
    def embeddings(self) -> Floats:
        """Each row of unit length."""
        return self.meaning.embed(self.texts)

"""The one place where every scoring method gets its features.

The functions describe one text. `Features` describes many, and works each view out when it is first read.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from snowballstemmer.porter_stemmer import PorterStemmer

from inkscore.arrays import Arrays, Floats, part_of, under
from inkscore.assessment.model import Item
from inkscore.scoring.concepts import learn_concepts, presence
from inkscore.scoring.meaning import ENCODED_TOKENS, Meaning
from inkscore.scoring.scorer import Answer
from inkscore.scoring.spelling import Speller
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


class Features:
    def __init__(
        self, answers: Sequence[Answer | str], meaning: Meaning, scored: "ScoredFeatures | None" = None
    ) -> None:
        """Spelling and concepts are those of an item's `scored` answers."""
        self.answers = [Answer(one) if isinstance(one, str) else one for one in answers]
        self.meaning, self._scored = meaning, scored

    def __len__(self) -> int:
        return len(self.answers)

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
    def embeddings(self) -> Floats:
        """Each row of unit length."""
        return self.meaning.embed(self.texts)

    @cached_property
    def respelt(self) -> list[str]:
        return [self._basis.speller(text) for text in self.texts]

    @cached_property
    def respelt_words(self) -> list[list[str]]:
        return [words_of(text) for text in self.respelt]

    @cached_property
    def tokens(self) -> list[Floats]:
        """For each answer: the encoder's middle and last layer x tokens x 384."""
        return self.meaning.encode(self.respelt)

    @cached_property
    def cut_short(self) -> list[bool]:
        """Whether it runs on past the encoder's last token."""
        return [one.shape[1] >= ENCODED_TOKENS - 2 for one in self.tokens]

    @cached_property
    def token_means(self) -> Floats:
        means = np.array([one.mean(axis=1, dtype=np.float32) for one in self.tokens])
        unit: Floats = means / np.linalg.norm(means, axis=2, keepdims=True)
        return unit

    @cached_property
    def presence(self) -> Floats:
        """Answers x the item's concepts."""
        return presence(self.tokens, self._basis.concepts)

    @property
    def _basis(self) -> "ScoredFeatures":
        if self._scored is None:
            raise ValueError("this view needs an item's scored answers")
        return self._scored


class ScoredFeatures(Features):
    """Of an item's scored answers, which set the spelling and the concepts for all others."""

    def __init__(self, item: Item, answers: Sequence[Answer], meaning: Meaning, stored: Arrays) -> None:
        super().__init__(answers, meaning)
        self.speller = Speller(item, self.texts)
        vars(self).update(part_of(stored, "views"))
        if concepts := part_of(stored, "concepts"):
            self._learned = concepts, stored["presence"]

    def describe(self, answers: Sequence[Answer]) -> Features:
        return Features(answers, self.meaning, self)

    def stored(self) -> Arrays:
        """What the networks have given so far, so that no scored answer goes through them again."""
        views = {"embeddings": self.embeddings} | ({"token_means": self.token_means} if self.encoded else {})
        if "_learned" in vars(self):
            return under("views", views) | under("concepts", self.concepts) | {"presence": self.presence}
        return under("views", views)

    @property
    def encoded(self) -> bool:
        """Whether the method uses the encoder."""
        return "token_means" in vars(self) or "_learned" in vars(self)

    @cached_property
    def _learned(self) -> tuple[Arrays, Floats]:
        return learn_concepts(self.tokens)

    @property
    def concepts(self) -> Arrays:
        return self._learned[0]

    @cached_property
    def presence(self) -> Floats:
        return self._learned[1]

    @property
    def _basis(self) -> "ScoredFeatures":
        return self

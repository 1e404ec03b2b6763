"""An item's keywords, and where an answer uses them."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from rapidfuzz.distance import DamerauLevenshtein
from wordfreq import word_frequency

from inkscore.assessment.model import Item
from inkscore.scoring.features import STOP_WORDS, stem, tags_of
from inkscore.scoring.scorer import Answer, FoundKeyword
from inkscore.text import words_of

MOST = 40  # taken from a text: each is sought in the ink of every answer
LETTERS_A_SLIP = 5  # a keyword may be misspelt by one edit for each so many letters, and by two at most
_CONTENT_TAGS = ("NN", "VB", "JJ", "RB", "CD")
_BRITISH = re.compile(r"(?<=\w{3}o)u(?=r(s|ed|ing)?$)")


@lru_cache(256)
def keywords_of(item: Item) -> tuple[str, ...]:
    """The teacher's, or else those of its reference answers and key ideas; and its accepted words."""
    texts = [*item.reference_answers, *(one.idea for one in item.key_ideas)]
    return tuple(dict.fromkeys([*(item.keywords or extract_keywords(texts)), *item.accepted_words]))


def extract_keywords(texts: Sequence[str]) -> list[str]:
    """The content words of the noun and verb phrases, one form of each."""
    forms: dict[str, str] = {}
    for word, tag, _ in (token for text in texts for token in tags_of(text)):
        word = word.lower()
        if tag.startswith(_CONTENT_TAGS) and word.isalnum() and len(word) > 1 and word not in STOP_WORDS:
            forms.setdefault(stem(word), word)
    return list(forms.values())[:MOST]


def found_keywords(keywords: Collection[str], answer: Answer) -> tuple[FoundKeyword, ...]:
    """Those that its text has, in any form, or that were spotted in its ink."""
    words = words_of(answer.text)
    found = []
    for keyword in keywords:
        written = tuple(" ".join(words[start:end]) for start, end in places(keyword, words))
        if written or keyword in answer.spotted:
            found.append(FoundKeyword(keyword, written))
    return tuple(found)


def places(phrase: str, words: Sequence[str]) -> list[tuple[int, int]]:
    """The start and end of each run of words that counts as the phrase."""
    if not (sought := words_of(phrase)):
        return []
    return [
        (start, start + len(sought))
        for start in range(len(words) - len(sought) + 1)
        if counts_as(words[start], sought[0])
        and all(map(counts_as, words[start : start + len(sought)], sought))
    ]


@lru_cache(2**17)
def counts_as(written: str, word: str) -> bool:
    """Whether it is a form or a misspelling of the word. Another real word is never a misspelling."""
    if written[0] != word[0]:
        return False
    if stem(_BRITISH.sub("", written)) == stem(_BRITISH.sub("", word)):
        return True
    slips = min(len(word) // LETTERS_A_SLIP, 2)
    return (
        word.isalpha()
        and DamerauLevenshtein.distance(written, word, score_cutoff=slips) <= slips
        and not word_frequency(written, "en")
    )

"""Which item a line's words belong with."""

import re
from collections import Counter
from collections.abc import Sequence

import snowballstemmer
from wordfreq import zipf_frequency

from inkscore.assessment.model import Item
from inkscore.text import words_of

COMMON = 5.9  # Zipf frequency: "because" and "make" say nothing of a topic
PER_ZIPF, MOST_FOR_A_WORD, MOST_FOR_A_LINE = 0.8, 1.2, 2.0  # nats: the words of a line are not independent
FOR_A_FIGURE = 2.0  # by itself or with a unit, for an item that asks for a number
ANSWERS_SEEN = 200  # scored answers of an item: more add no words that matter
ANSWER_SHARE = 0.05  # of them must use a word, or an item with many would claim every word
_FIGURE = re.compile(r"-?\d+([.,]\d+)?( \w+)?")


class Topics:
    def __init__(self, items: Sequence[Item]) -> None:
        self._stemmer = snowballstemmer.stemmer("english")
        self._stems = [self._stems_of(item) for item in items]
        self._numeric = [bool(item.accepted_numbers) for item in items]

    def evidence(self, text: str) -> list[float]:
        """For each item, the log of how much likelier these words are in an answer to it."""
        weights = {
            self._stemmer.stemWord(word): min(PER_ZIPF * rarity, MOST_FOR_A_WORD)
            for word in words_of(text)
            if word.isalpha() and len(word) > 2 and (rarity := COMMON - zipf_frequency(word, "en")) > 0
        }
        is_figure = bool(_FIGURE.fullmatch(text))
        return [
            min(
                sum(weights[s] for s in weights.keys() & stems) + FOR_A_FIGURE * is_figure * numeric,
                MOST_FOR_A_LINE,
            )
            for stems, numeric in zip(self._stems, self._numeric, strict=True)
        ]

    def _stems_of(self, item: Item) -> set[str]:
        given = [item.prompt, item.passage, item.rubric, item.notes, *item.reference_answers, *item.keywords]
        given += [*item.accepted_words, *(one.idea for one in item.key_ideas)]
        answers = item.scored_answers[:ANSWERS_SEEN]
        counts = Counter(word for answer in answers for word in set(words_of(answer.text)))
        used = {word for word, count in counts.items() if count >= ANSWER_SHARE * len(answers)}
        return set(self._stemmer.stemWords(used.union(words_of(" ".join(given)))))

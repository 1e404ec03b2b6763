"""Choose among the word reader's readings of a line, by the item's language."""

from collections.abc import Sequence

from inkscore.decoding.language import Language
from inkscore.decoding.words import Guess, from_word_reader
from inkscore.text import words_of
from inkscore.v1.page_pb2 import Candidate

# The word reader knows English already, so the language has far less say than with the character reader.
LANGUAGE_WEIGHT = 0.2
CLOSE = 2.0  # nats: a reading further behind the best is never chosen, whatever the context


def chosen(candidates: Sequence[Candidate], language: Language) -> list[Guess]:
    """The candidates come best first."""
    close = [
        (one.score, from_word_reader(one.words))
        for one in candidates
        if one.score > candidates[0].score - CLOSE
    ]

    def worth(option: tuple[float, list[Guess]]) -> float:
        words = words_of(" ".join(word.text for word in option[1]))
        return option[0] + LANGUAGE_WEIGHT * language.log_words(words)

    return max(close, key=worth)[1] if close else []

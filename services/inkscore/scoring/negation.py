"""Denials: where an answer has them, and whether an item's answers deny the same things."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from inkscore.scoring.features import STOP_WORDS, stem
from inkscore.text import words_of

NEGATORS = frozenset({"no", "not", "never", "none", "neither", "nor", "nothing", "nobody", "nowhere"})
REACH = 4  # words after a negator in which to look for what it denies
DENIAL_WEIGHT = 2  # denials are rare, so one seen says more than one plain statement does
_SHORTENED = re.compile(
    r"\b(do|does|did|is|are|was|were|would|could|should|must|has|have|had|ca|wo|ai)n'?t\b|\b(can)not\b"
)
_IN_FULL = {"ca": "can", "wo": "will", "ai": "is"}
_DO_NOT = re.compile(r"\b(?:do|does|did) (?=not\b)")
_DISOWNING = re.compile(
    r"\b(?:(?:not true|not the case|not correct|untrue|false|a lie|a myth|wrong|incorrect)"
    r" (?:that|to (?:say|think|claim|believe))"
    r"|(?:this|that|which|it|following|above) (?:is|was) (?:all )?"
    r"(?:not (?:true|correct|the case)|untrue|false|incorrect|wrong|a lie|nonsense)"
    r"|none of (?:this|that|it|the following|the above) (?:is|was)"
    r"|(?:i|we) (?:not (?:think|believe|agree)|disagree|doubt|deny)"
    r"|the opposite (?:of this )?is true)\b"
)


def spelt_out(text: str) -> list[str]:
    """Its words, with each "n't" as "not". "Did not climb" is "not climb", to match "climbed"."""
    return uncontracted(" ".join(words_of(text))).split()


def uncontracted(lower_case: str) -> str:
    text = _SHORTENED.sub(lambda m: f"{_IN_FULL.get(m[1], m[1] or m[2])} not", lower_case)
    return _DO_NOT.sub("", text)


def negations(text: str) -> int:
    return sum(word in NEGATORS for word in spelt_out(text))


def disowns(text: str) -> bool:
    """Whether it says of a statement that it is false."""
    return bool(_DISOWNING.search(" ".join(spelt_out(text))))


class Denials:
    """How often some answers state and deny each phrase."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._counts = Counter(place for text in texts for place in _places(text))

    def reversal(self, text: str, *, counted: bool = False) -> float:
        """How plainly the answers state what the text denies, in nats.

        `counted` says that the text is one of those answers, and is to be left out.
        """
        own = Counter(_places(text) if counted else ())

        def seen(denied: bool, phrase: tuple[str, ...]) -> float:
            return float(np.log1p(self._counts[denied, phrase] - own[denied, phrase]))

        each = [
            np.mean([seen(False, one) - DENIAL_WEIGHT * seen(True, one) for one in phrases])
            for denied, phrases in _gaps(text)
            if denied
        ]
        return float(np.maximum(each, 0).sum())


def _places(text: str) -> Iterator[tuple[bool, tuple[str, ...]]]:
    return ((denied, phrase) for denied, phrases in _gaps(text) for phrase in phrases)


def _gaps(text: str) -> Iterator[tuple[bool, list[tuple[str, ...]]]]:
    """With the negators taken out, for each gap: whether one stood in it, and the phrases across it."""
    words: list[str] = []
    denied = set()
    for word in spelt_out(text):
        if word in NEGATORS:
            denied.add(len(words))
        else:
            words.append(word)
    stems = ["", "", *map(stem, words), "", ""]
    for gap in range(len(words) + 1):
        far_left, left, right, far_right = stems[gap : gap + 4]
        topic = next((stem(word) for word in words[gap : gap + REACH] if word not in STOP_WORDS), "")
        phrases = [
            (left, right),
            (left, "...", topic),
            (left, right, far_right),
            (far_left, left, "|", right),
        ]
        yield gap in denied, phrases

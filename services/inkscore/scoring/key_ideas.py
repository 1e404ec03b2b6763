"""Which of an item's key ideas an answer gives, and in which words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkscore.assessment.model import Item
from inkscore.scoring.comparison import closest_parts, compare, relations
from inkscore.scoring.features import sentences_of
from inkscore.scoring.general import credit
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.negation import disowns
from inkscore.scoring.scorer import JudgedIdea

FOUND = 0.6  # the chance from which an idea counts: over a half, since its best match was picked for it
CLAUSES = 3  # in a row, at most, give one idea, unless it takes their whole sentence
_CLAUSE_START = re.compile(r"(?<=[,:])\s+|\s+(?=(?:and|but|because|so|while|whereas|also)\b)", re.IGNORECASE)


@dataclass(frozen=True)
class Findings:
    ideas: tuple[JudgedIdea, ...]
    sureness: float
    """The estimated chance that every idea is judged rightly."""

    @property
    def points(self) -> float:
        return sum(idea.points for idea in self.ideas if idea.found)


def find_ideas(item: Item, texts: Sequence[str], meaning: Meaning) -> list[Findings]:
    return [_findings(item, text, meaning) for text in texts]


def _findings(item: Item, text: str, meaning: Meaning) -> Findings:
    """Each idea is judged against the part of the text that is most like it."""
    ideas, spans = [one.idea for one in item.key_ideas], _spans(text)
    chosen = closest_parts(item.prompt, list(spans), ideas, meaning)
    compared = compare(item.prompt, list(zip(chosen, ideas, strict=True)), meaning)
    implied, denied = relations(compared)
    disowned = [disowns(spans[span]) and not disowns(idea) for span, idea in zip(chosen, ideas, strict=True)]
    chances = np.where(denied | disowned, 0, credit(compared))
    found: dict[int, str] = {}
    for n in np.argsort(-chances).tolist():
        # An item's ideas resemble each other, so words earn a second one only if they plainly imply it.
        spent = any(chosen[n] in span or span in chosen[n] for span in found.values())
        if chances[n] >= FOUND and (implied[n] or not spent):
            found[n] = chosen[n]
    judged = (
        JudgedIdea(one.idea, one.points, n in found, found.get(n, "")) for n, one in enumerate(item.key_ideas)
    )
    return Findings(tuple(judged), float(np.maximum(chances, 1 - chances).prod()))


def _spans(text: str) -> dict[str, str]:
    """Each sentence and run of clauses, with its sentence."""
    spans: dict[str, str] = {}
    for sentence in sentences_of(text):
        clauses = _CLAUSE_START.split(sentence)
        for start in range(len(clauses)):
            spans |= {" ".join(clauses[start : start + n + 1]): sentence for n in range(CLAUSES)}
        spans[sentence] = sentence
    return spans or {text: text}

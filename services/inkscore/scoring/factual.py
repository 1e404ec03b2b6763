"""The scorer for an item with accepted words or numbers.

The key learns nothing, so each of the item's scored answers is a fair test of it. A score is final only if
those tests bear out such scores, and this form of answer in particular.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median_low

import numpy as np

from inkscore.assessment.model import Item, ScoredAnswer
from inkscore.scoring.accepted import AcceptedAnswers, Check, Pattern
from inkscore.scoring.agreement import MIN_EVIDENCE, agrees, wilson_lower_bound
from inkscore.scoring.keywords import found_keywords, keywords_of
from inkscore.scoring.scorer import Answer, Evidence, Suggestion, Unproven

PLAIN_PRIOR, DOUBTFUL_PRIOR = 0.9, 0.6  # guesses at the agreement with people, which marks soon outweigh

OVERRULED = "A person gave these very words this score, though the accepted answers give another."
DISPUTED = "People have given this answer, or another form of it, a different score."
NEW_RIGHT = "It has an accepted answer; check its other words, its notation, its capitals and its unit."
NEW_WRONG = "It has no accepted answer, but may say the same in another way or another unit."
INCOMPLETE = "It has no accepted answer, but they are incomplete: another answer has earned full marks."
NO_EVIDENCE = Unproven(
    "The scored answers do not yet show that the accepted answers mark this item as people do."
)


class FactualScorer:
    def __init__(self, item: Item) -> None:
        self._item, self._key = item, AcceptedAnswers(item)
        self._accepted = {self._key.check(words).wording for words in item.accepted_words}
        self._marks: defaultdict[object, list[float]] = defaultdict(list)
        self._patterns: defaultdict[Pattern, list[float]] = defaultdict(list)
        self._disputed: dict[bool, set[str | float]] = {True: set(), False: set()}
        self._tried: Counter[tuple[bool, bool]] = Counter()
        self._agreed: Counter[tuple[bool, bool]] = Counter()
        references = [ScoredAnswer(text, item.max_score) for text in item.reference_answers]
        marked = [(self._key.check(one.text), one.score) for one in (*references, *item.scored_answers)]
        for check, mark in marked:
            agreed = bool(agrees(item, self._score(check), [mark]).all())
            self._marks[check.right, check.wording].append(mark)
            if check.pattern and not check.doubt:
                self._patterns[check.pattern].append(mark)
            if not agreed:
                self._disputed[check.right] |= check.values
            self._tried[check.right, not check.doubt] += 1
            self._agreed[check.right, not check.doubt] += agreed
        self._right_frames = {
            pattern.frame
            for pattern, marks in self._patterns.items()
            if pattern.accepted and self._bear_out(marks, item.max_score)
        }
        missed = {check.wording for check, _ in marked if not check.right}
        self._incomplete = any(median_low(self._marks[False, one]) == item.max_score for one in missed)

    @property
    def models(self) -> list[str]:
        return []

    @property
    def keywords(self) -> Sequence[str]:
        return keywords_of(self._item)

    def suggest(self, answers: Sequence[Answer]) -> list[Suggestion]:
        return [self._suggestion(answer) for answer in answers]

    def _suggestion(self, answer: Answer) -> Suggestion:
        check, evidence = self._key.check(answer.text), Evidence(found_keywords(self.keywords, answer))
        score, kind = self._score(check), (check.right, not check.doubt)
        marks = self._marks.get((check.right, check.wording), [])
        if marks and (marked := median_low(marks)) != score:
            return Suggestion(marked, (marks.count(marked) + 1) / (len(marks) + 2), [OVERRULED], evidence)
        doubt = check.doubt or self._doubt_of_form(check, marks)
        doubts = [one for one in (doubt, self._doubt_of_key(check.right)) if one]
        prior = DOUBTFUL_PRIOR if doubt else PLAIN_PRIOR
        return Suggestion(score, (self._agreed[kind] + 2 * prior) / (self._tried[kind] + 2), doubts, evidence)

    def _doubt_of_form(self, check: Check, marks: Sequence[float]) -> str:
        """`marks` are those of its very wording."""
        score = self._score(check)
        if marks and not self._bear_out(marks, score):
            return DISPUTED
        # That people refuse 3/4 says nothing against the 0.75 that they credit.
        if check.values & self._disputed[check.right] and not (check.right and marks):
            return DISPUTED
        if marks or (check.right and check.wording in self._accepted):
            return ""
        if not (check.pattern and self._bear_out(self._patterns.get(check.pattern, []), score)):
            return NEW_RIGHT if check.right else NEW_WRONG
        if check.right:
            return ""
        if check.pattern.frame not in self._right_frames:
            return NEW_WRONG
        return INCOMPLETE if self._incomplete else ""

    def _doubt_of_key(self, right: bool) -> str:
        agreed, tried = np.array(self._agreed[right, True]), np.array(self._tried[right, True])
        proven = tried >= MIN_EVIDENCE and wilson_lower_bound(agreed, tried) >= self._item.min_agreement
        return "" if proven else NO_EVIDENCE

    def _bear_out(self, marks: Sequence[float], score: float) -> bool:
        return bool(marks) and bool(agrees(self._item, score, marks).mean() > self._item.min_agreement)

    def _score(self, check: Check) -> float:
        return self._item.max_score if check.right else self._item.min_score

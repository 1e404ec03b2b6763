"""Asks an item's scorer about stored answers, with all that their ink adds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from inkscore.assessment.model import Item, PageFacts
from inkscore.ink.page import StoredInk
from inkscore.scoring.handwriting import Handwriting, ReadPage, handwriting_of
from inkscore.scoring.other_readings import DOUBTFUL, other_readings
from inkscore.scoring.same_answer import figures_of
from inkscore.scoring.scorer import Answer, Scorer, Suggestion
from inkscore.storage.blobs import Blobs
from inkscore.storage.records import AnyRow
from inkscore.v1.page_pb2 import Transcript

READ_OTHERWISE = "Some words were hard to read, and another reading of them would change the score."


@dataclass(frozen=True)
class Suggested:
    suggestion: Suggestion
    handwriting: Handwriting | None


def can_suggest(row: AnyRow, item: Item) -> bool:
    """Ink that gave no text is no ground for a guess, except by the method that is made for it."""
    unread = bool(row.transcripts and row.flags) and item.method == "image_features"
    return not item.by_hand and (bool(row.text.strip()) or unread)


class Suggester:
    def __init__(self, blobs: Blobs) -> None:
        self._blobs, self._ink = blobs, StoredInk(blobs)

    def suggest(self, rows: Sequence[AnyRow], scorer: Scorer) -> dict[str, Suggested]:
        """By answer id."""
        hands = {row.id: self._handwriting(row, scorer.keywords) for row in rows if row.transcripts}
        answers = {row.id: _answer(row.text, hands.get(row.id)) for row in rows}
        found = _suggestions(answers.values(), scorer)
        # An answer that a person must mark singly anyway is not worth scoring several times.
        sure = (row.id for row in rows if not (row.flags or found[answers[row.id]].own_doubts))
        others = {key: other_readings(answers[key], hands[key]) for key in sure if key in hands}
        found |= _suggestions((other for some in others.values() for other in some), scorer)
        suggested = {}
        for key, answer in answers.items():
            suggestion = found[answer]
            # A trained scorer hardly sees a sign: there it is the guards that tell the readings apart.
            if any(
                found[other].score != suggestion.score
                or (found[other].own_doubts and figures_of(other.text) != figures_of(answer.text))
                for other in others.get(key, ())
            ):
                suggestion = replace(suggestion, doubts=[READ_OTHERWISE, *suggestion.doubts])
            suggested[key] = Suggested(suggestion, hands.get(key))
        return suggested

    def has_doubtful_word(self, row: AnyRow) -> bool:
        lines = (line for _, ref in row.transcripts for line in self._blobs.load(ref, Transcript).lines)
        return any(word.confidence < DOUBTFUL for line in lines for word in line.words)

    def page_facts(self, row: AnyRow) -> PageFacts | None:
        return self._handwriting(row, ()).facts if row.transcripts else None

    def _handwriting(self, row: AnyRow, keywords: Sequence[str]) -> Handwriting:
        transcripts = {page_id: self._blobs.load(ref, Transcript) for page_id, ref in row.transcripts}
        pages = [ReadPage(page_id, one, self._ink.behind(one)) for page_id, one in transcripts.items()]
        return handwriting_of(pages, keywords)


def _answer(text: str, handwriting: Handwriting | None) -> Answer:
    return Answer(text, frozenset(handwriting.spotted()), handwriting.facts) if handwriting else Answer(text)


def _suggestions(answers: Iterable[Answer], scorer: Scorer) -> dict[Answer, Suggestion]:
    distinct = list(dict.fromkeys(answers))
    return dict(zip(distinct, scorer.suggest(distinct), strict=True)) if distinct else {}

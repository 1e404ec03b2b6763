"""Other things that doubtful ink could say. If one of them scores differently, a person should read it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from inkscore.scoring.handwriting import Handwriting, same_ink
from inkscore.scoring.same_answer import answer_key, figures_of
from inkscore.scoring.scorer import Answer
from inkscore.text import letters_of
from inkscore.v1.page_pb2 import Line

DOUBTFUL = 0.7  # confidence below which a word is not taken on trust


def other_readings(answer: Answer, handwriting: Handwriting) -> list[Answer]:
    """Those that differ from the transcript in more than case and punctuation."""
    doubtful = [(w.start, w.end, "") for w in handwriting.words if w.place.confidence < DOUBTFUL]
    others = [
        replace(answer, text=_edited(answer.text, doubtful), spotted=frozenset()),
        replace(answer, text="\n".join(map(_literal_where_doubtful, handwriting.lines)), spotted=frozenset()),
        replace(answer, text=_edited(answer.text, _possible_keywords(handwriting))),
    ]
    only_in_ink = any(not p.in_transcript for places in handwriting.spotted().values() for p in places)
    return [
        other
        for other in dict.fromkeys(others)
        if answer_key(other.text) != answer_key(answer.text) or (only_in_ink and not other.spotted)
    ]


def _literal_where_doubtful(line: Line) -> str:
    """The literal reading is wrong twice as often, so it is heard only against doubtful words.

    And where it differs only in signs, which decoding does not weigh.
    """
    decoded, literal = [word.text for word in line.words], line.literal.split()
    matcher = SequenceMatcher(None, [*map(letters_of, decoded)], [*map(letters_of, literal)], autojunk=False)
    words: list[str] = []
    for change, start, end, their_start, their_end in _changes(matcher):
        ours, theirs = decoded[start:end], literal[their_start:their_end]
        after = decoded[end : end + 1]  # a dash is a sign only before a number
        resigned = _differ_in_signs(" ".join(ours + after), " ".join(theirs + after))
        dropped = change == "insert" and not line.crossed_out
        doubted = dropped or any(word.confidence < DOUBTFUL for word in line.words[start:end])
        words += theirs if doubted or resigned else ours
    return " ".join(words)


def _changes(matcher: "SequenceMatcher[str]") -> Iterator[tuple[str, int, int, int, int]]:
    """Words that match come one at a time."""
    for change, start, end, their_start, their_end in matcher.get_opcodes():
        if change == "equal":
            yield from ((change, n, n + 1, m, m + 1) for m, n in enumerate(range(start, end), their_start))
        else:
            yield change, start, end, their_start, their_end


def _differ_in_signs(ours: str, theirs: str) -> bool:
    return letters_of(ours) == letters_of(theirs) and figures_of(ours) != figures_of(theirs)


def _possible_keywords(handwriting: Handwriting) -> Iterator[tuple[int, int, str]]:
    """Each keyword that the transcript may have missed, over the words that it has there."""
    missed = [(k, p) for k, places in handwriting.keywords.items() for p in places if not p.in_transcript]
    taken: set[int] = set()
    for keyword, place in sorted(missed, key=lambda found: -found[1].confidence):
        words = [word for word in handwriting.words if same_ink(word.place, place)]
        if words and taken.isdisjoint(lying := range(words[0].start, words[-1].end)):
            taken.update(lying)
            yield lying.start, lying.stop, keyword


def _edited(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text

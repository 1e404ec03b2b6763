"""A suggestion's evidence as it is stored: with places on the page, and with no word of the answer."""

from collections.abc import Mapping

from inkscore.assessment.model import Item
from inkscore.scoring.handwriting import Handwriting, same_ink
from inkscore.scoring.scorer import Evidence
from inkscore.text import spans_of
from inkscore.v1 import results_pb2

MAX_QUOTES = 10  # of one keyword in one answer: padding must not swell the records


def evidence_record(
    evidence: Evidence,
    text: str,
    handwriting: Handwriting | None,
    item: Item,
    version: str,
    marked: Mapping[int, str],
) -> results_pb2.Evidence:
    """`marked` has the ids of those of the item's scored answers that are not in the version."""
    record = results_pb2.Evidence(assessment_version=version)
    spotted = handwriting.spotted() if handwriting else {}
    written = dict.fromkeys(spotted, ()) | {found.keyword: found.written for found in evidence.keywords}
    for keyword, phrases in written.items():
        spans = sorted({span for phrase in phrases or [keyword] for span in spans_of(phrase, text)})
        found = record.keywords.add(keyword=keyword)
        for start, end in spans[:MAX_QUOTES]:
            found.quotes.add(start=start, end=end)
            found.places.extend(handwriting.place_of(start, end) if handwriting else ())
        for place in spotted.get(keyword, [])[:MAX_QUOTES]:
            if not place.in_transcript and not any(same_ink(place, other) for other in found.places):
                found.places.append(place)
    for idea in evidence.key_ideas:
        quote = next(({"start": start, "end": end} for start, end in spans_of(idea.words, text)), None)
        record.key_ideas.add(idea=idea.idea, points=idea.points, found=idea.found, quote=quote)
    for one in evidence.similar:
        similar = record.similar.add(similarity=one.similarity, score=item.scored_answers[one.index].score)
        if one.index in marked:
            similar.answer_id = marked[one.index]
        else:
            similar.index = one.index
    return record

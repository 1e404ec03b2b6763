"""What the ink adds to a score: places for its evidence, and other readings to check it against."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from inkscore.assessment.model import Item, ScoredAnswer
from inkscore.scoring.evidence_record import evidence_record
from inkscore.scoring.handwriting import ReadPage, handwriting_of
from inkscore.scoring.other_readings import other_readings
from inkscore.scoring.scorer import Answer, Evidence, FoundKeyword, JudgedIdea, SimilarAnswer, Unproven
from inkscore.scoring.scorers import Scorers
from inkscore.scoring.suggestions import READ_OTHERWISE, Suggester
from inkscore.scoring.verdict import is_sampled
from inkscore.storage.blobs import Blobs
from inkscore.v1.page_pb2 import Box, Line, Place, Transcript, Word

ITEM = Item("q", "Why?", 0, 2, scored_answers=(ScoredAnswer("a", 0), ScoredAnswer("b", 2)))


def box(column, row=0, words=1):
    return Box(x=100 * column, y=50 * row, width=100 * words - 10, height=40)


def transcript(*lines, literal=None):
    """A word that ends in a question mark is doubtful."""
    return Transcript(
        lines=[
            Line(
                text=text.replace("?", ""),
                literal=literal or text,
                words=[
                    Word(text=word.rstrip("?"), box=box(column, row), confidence=0.4 if "?" in word else 0.99)
                    for column, word in enumerate(text.split())
                ],
            )
            for row, text in enumerate(lines)
        ]
    )


def written(*transcripts, **keywords):
    pages = [ReadPage(f"p{n}", one, None) for n, one in enumerate(transcripts)]
    text = "\n".join(line.text for one in transcripts for line in one.lines)
    return text, replace(handwriting_of(pages, []), keywords=keywords)


def others(*transcripts, **keywords):
    text, handwriting = written(*transcripts, **keywords)
    answer = Answer(text, frozenset(handwriting.spotted()))
    return {(" ".join(other.text.split()), *other.spotted) for other in other_readings(answer, handwriting)}


def test_a_phrase_is_boxed_on_each_line_and_page_that_it_lies_on():
    text, handwriting = written(transcript("It is cold Water", "vapour, so"), transcript("cold water vapour"))
    found = Evidence(keywords=(FoundKeyword("steam", ("cold water vapour",)),))
    (keyword,) = evidence_record(found, text, handwriting, ITEM, "v", {}).keywords
    assert [text[q.start : q.end] for q in keyword.quotes] == ["cold Water\nvapour", "cold water vapour"]
    assert [(place.page_id, list(place.boxes)) for place in keyword.places] == [
        ("p0", [box(2, words=2), box(0, row=1)]),
        ("p1", [box(0, words=3)]),
    ]


def test_a_keyword_that_only_the_ink_shows_is_evidence_if_it_is_likely():
    likely, unlikely = (Place(page_id="p0", boxes=[box(1)], confidence=chance) for chance in (0.8, 0.3))
    text, handwriting = written(transcript("it cordenses"), condenses=[likely], corrodes=[unlikely])
    (keyword,) = evidence_record(Evidence(), text, handwriting, ITEM, "v", {}).keywords
    assert (keyword.keyword, list(keyword.quotes), list(keyword.places)) == ("condenses", [], [likely])


def test_stored_evidence_holds_no_word_of_any_answer():
    text = "İt’s  so: the Zebra\nran off."
    ideas = (JudgedIdea("An animal left", 1, True, "the zebra ran off."), JudgedIdea("It hid", 1, False))
    found = Evidence((FoundKeyword("horse", ("zebra",)),), ideas, (SimilarAnswer(1, 0.7),))
    record = evidence_record(found, text, None, ITEM, "v", {})
    assert b"ebra" not in record.SerializeToString()
    quote = record.key_ideas[0].quote
    assert text[quote.start : quote.end] == "the Zebra\nran off"
    assert not record.key_ideas[1].HasField("quote")
    assert (record.similar[0].score, record.similar[0].text) == (2, "")


def test_a_sure_reading_has_no_other():
    assert others(transcript("it boils", literal="lt boils.")) == set()


def test_a_doubtful_word_is_left_out_and_read_literally():
    assert others(transcript("it is 70? now", literal="lt is 10 now")) == {("it is now",), ("it is 10 now",)}


def test_a_word_that_decoding_dropped_is_put_back():
    assert others(transcript("it is hot", literal="it is not hot")) == {("it is not hot",)}


@pytest.mark.parametrize(
    ("read", "literal", "other"),
    [
        ("5", "-5", "-5"),
        ("5", "- 5", "- 5"),
        ("-? 5", "5", "5"),
        ("it is -5", "lt is 5", "it is 5"),
        ("x = 35", "x=3.5", "x=3.5"),
    ],
)
def test_a_sign_makes_another_reading(read, literal, other):
    assert others(transcript(read, literal=literal)) == {(other,)}


def test_a_keyword_in_the_ink_is_tried_both_ways():
    place = Place(page_id="p0", boxes=[box(1, words=2)], confidence=0.6)
    assert others(transcript("it con denses there"), condenses=[place]) == {
        ("it condenses there", "condenses"),
        ("it con denses there",),
    }


@pytest.fixture(scope="module")
def colour_scorer():
    things = ["sky", "sea", "door", "coat", "car", "boat", "hat", "wall", "cup", "book", "kite", "bag"]
    sayings = ["the {} is {}", "that {} was {}", "my {} looks {}", "a {} can be {}"]
    scored = (
        ScoredAnswer(saying.format(thing, colour), score)
        for thing in things
        for saying in sayings
        for colour, score in (("blue", 1), ("red", 0))
    )
    return Scorers(Blobs.in_memory()).get(Item("q", "What colour?", 0, 1, scored_answers=tuple(scored)))


@pytest.mark.parametrize(
    ("read", "literal", "doubts"),
    [
        ("the sky is blue", "the sky is red", []),
        ("the sky? is blue", "the sea is blue", []),
        ("the sky is blue?", "the sky is red", [READ_OTHERWISE]),
        ("the sky is blue", "the sky is ≠ blue", [READ_OTHERWISE]),
    ],
)
def test_doubtful_ink_goes_to_a_person_only_if_the_score_turns_on_it(colour_scorer, read, literal, doubts):
    blobs = Blobs.in_memory()
    ref = blobs.save("t", transcript(read, literal=literal))
    row = SimpleNamespace(id="a", text=read.replace("?", ""), flags=[], transcripts=[("p", ref)])
    suggestion = Suggester(blobs).suggest([row], colour_scorer)["a"].suggestion
    assert (suggestion.score, suggestion.doubts) == (1, doubts)
    assert Suggester(blobs).has_doubtful_word(row) == ("?" in read)

    def unproven(answers):  # whose suggestions may still be accepted in bulk
        found = colour_scorer.suggest(answers)
        return [replace(one, doubts=[*one.doubts, Unproven("Too few.")]) for one in found]

    scorer = SimpleNamespace(keywords=colour_scorer.keywords, suggest=unproven)
    assert Suggester(blobs).suggest([row], scorer)["a"].suggestion.own_doubts == doubts


@pytest.mark.parametrize(("share", "least", "most"), [(0, 0, 0), (0.02, 160, 240), (1, 10_000, 10_000)])
def test_the_share_that_the_item_asks_for_is_drawn_for_a_second_mark(share, least, most):
    item = replace(ITEM, second_mark_share=share)
    assert least <= sum(is_sampled("t", f"student {n}", item) for n in range(10_000)) <= most

import pytest
from made_up_frames import ALPHABET, frames_of

from inkscore.ink.spotting import find, query_of


def confidences(frames, text, transcript=""):
    (hits,) = find(frames, [query_of(text, ALPHABET)], transcript)
    return [hit.confidence for hit in hits if hit.confidence > 0.2]


def test_a_word_that_the_transcript_has_wrong_is_found():
    frames = frames_of("the eva", {"r": 0.6, "p": 0.4}, "oration of it")
    assert confidences(frames, "Evaporation", "the evaroration of it")[0] > 0.8


def test_each_place_of_a_word_is_found_once():
    frames = frames_of("ice, then more ice")
    ((first, second, *_),) = find(frames, [("ice",)], "ice, then more ice")
    assert (
        sorted(frames.between(hit.place.start, hit.place.end).best_path() for hit in (first, second))
        == ["ice"] * 2
    )
    assert len(confidences(frames, "ice", "ice, then more ice")) == 2


@pytest.mark.parametrize(
    ("written", "sought"),
    [
        ("meiosis", "mitosis"),
        ("a price", "ice"),
        ("150", "15"),
        ("the ice does not melt", "the ice does melt"),
    ],
)
def test_plain_ink_that_says_otherwise_is_no_hit(written, sought):
    assert confidences(frames_of(written), written, written)
    assert confidences(frames_of(written), sought, written) == []


def test_a_query_loses_its_case_marks_and_accents_and_may_be_beyond_the_reader():
    assert query_of(" Zoë’s well-lit café! ", ALPHABET) == ("zoes", "well", "lit", "cafe")
    assert query_of("水", ALPHABET) == query_of("?", ALPHABET) == ()

import math

import pytest
from made_up_frames import frames_of

from inkscore.ctc.beam import START, Search, search
from inkscore.decoding.english import english
from inkscore.decoding.language import Language
from inkscore.decoding.words import from_search


def decode(*parts, context=(), history=START):
    frames = frames_of(*parts)
    text, _ = search(frames.caseless(), Language(context), history, Search())
    return " ".join(word.text for word in from_search(text, frames))


def test_general_english_settles_a_doubtful_letter():
    assert decode("She wal", {"h": 0.7, "k": 0.3}, "ed home.") == "She walked home."


def test_a_missed_space_is_put_back():
    assert decode("she ruinedit") == "she ruined it"


def test_the_context_settles_a_name():
    parts = ("Then M", {"a": 0.55, "o": 0.45}, "ra ran")
    assert decode(*parts) == "Then Mara ran"
    assert decode(*parts, context=["Mora lives here. Then Mora left."]) == "Then Mora ran"


def test_word_order_carries_over_from_the_line_before():
    parts = ({"b": 0.5, "c": 0.5}, "at")
    context = ["the old bat flew. the fat cat sat."] * 3
    assert decode(*parts, context=context, history=("the", "old")) == "bat"
    assert decode(*parts, context=context, history=("the", "fat")) == "cat"


def test_the_context_gives_no_number_an_edge():
    assert decode("it is 1", {"6": 0.55, "5": 0.45}, context=["it is 15"] * 50) == "it is 16"


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (({"B": 0.95, "": 0.05},), "B"),
        (("3", {".": 0.7, "": 0.3}, "5"), "3.5"),
        (("10", {"0": 0.8, "": 0.2}), "100"),
        (("it is ", {"-": 0.8, "": 0.2}, "4"), "it is -4"),
    ],
)
def test_what_the_ink_shows_is_not_dropped_for_being_unlikely(parts, text):
    assert decode(*parts) == text


@pytest.mark.parametrize("history", [START, ("the", "old"), ("never", "seen")])
def test_the_trigram_model_is_a_distribution(history):
    language = Language(["the old bat flew. the old cat sat. a cat flew."])
    listed = sum(math.exp(language.log_word(history, word)) for word in english().lexicon.words)
    assert 0.97 < listed <= 1  # the rest is for words on no list


def test_the_words_after_a_number_give_the_expected_number_no_edge():
    language = Language(["The mass is 15 grams."] * 20)
    expected, other = (language.log_words(["mass", "is", number, "grams"]) for number in ("15", "16"))
    assert expected == other

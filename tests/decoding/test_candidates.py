from inkscore.decoding.candidates import chosen
from inkscore.decoding.language import Language
from inkscore.v1.page_pb2 import Candidate, CandidateWord

LANGUAGE = Language(["Skin cells divide by mitosis. The mass is 15 grams."] * 20)


def choice(scores):
    candidates = [
        Candidate(words=[CandidateWord(text=word) for word in text.split()], score=score)
        for text, score in scores.items()
    ]
    return " ".join(word.text for word in chosen(candidates, LANGUAGE))


def test_the_context_decides_between_close_readings():
    assert choice({"cells divide by mitoses": -1, "cells divide by mitosis": -1.5}).endswith("mitosis")


def test_the_context_overrules_neither_a_clear_reading_nor_a_number():
    assert choice({"cells divide by mytosys": -1, "cells divide by mitosis": -4.5}).endswith("mytosys")
    assert choice({"the mass is 16 grams": -1, "the mass is 15 grams": -1.01}) == "the mass is 16 grams"


def test_no_candidates_give_no_words():
    assert choice({}) == ""

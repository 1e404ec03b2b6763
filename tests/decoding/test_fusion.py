from made_up_frames import frames_of

from inkscore.decoding.fusion import fuse
from inkscore.decoding.language import Language
from inkscore.decoding.words import from_search, from_word_reader
from inkscore.v1.page_pb2 import CandidateWord


def fused(frames, theirs, context=()):
    words = from_word_reader(CandidateWord(text=word, log_probability=-0.01) for word in theirs.split())
    ours = from_search(frames.caseless().best_path(), frames)
    return " ".join(word.text for word in fuse(ours, words, frames, Language(context)))


def test_the_word_reader_wins_where_the_ink_is_doubtful():
    frames = frames_of("we went ho", {"n": 0.5, "m": 0.2, "w": 0.3}, {"c": 0.6, "e": 0.4}, ", then ate")
    assert fused(frames, "we went home , then ate .") == "we went home, then ate"


def test_the_word_reader_cannot_repair_plain_ink():
    assert (
        fused(frames_of("it is becuase of meiosis"), "it is because of mitosis") == "it is becuase of meiosis"
    )


def test_the_word_reader_can_neither_add_nor_drop_a_plain_word():
    assert fused(frames_of("it does not melt"), "it does melt") == "it does not melt"
    assert fused(frames_of("it does melt"), "it does not melt at all") == "it does melt"


def test_on_a_hard_line_a_plain_word_yields_only_to_one_that_the_item_does_not_expect():
    hard = ("he we", {"n": 0.4, "u": 0.3, "m": 0.3}, "t h", {"o": 0.4, "a": 0.3, "e": 0.3}, "me aud then ate")
    assert fused(frames_of(*hard), "he went home and then ate") == "he went home and then ate"
    assert fused(frames_of(*hard), "he went home and then ate", ["and"]) == "he went home aud then ate"
    assert fused(frames_of(*hard), "he went home then ate") == "he went home aud then ate"

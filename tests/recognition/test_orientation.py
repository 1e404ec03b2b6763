import numpy as np
import pytest
from handwriting import FONTS, Style, draw_page

from inkscore.images import decode_grey
from inkscore.recognition.stage import RecognitionStage
from inkscore.segmentation.page import segment_page
from inkscore.storage.blobs import Blobs
from inkscore.v1.events_pb2 import PROFILE_FAST, Instructions, PageSegmented, Ticket
from inkscore.v1.page_pb2 import Segmentation

LINES = ["the water gets warm in the sun", "and then it turns into a gas"]


def covered(transcript):
    """The page, with each word's number in its box."""
    numbers = np.zeros((transcript.height, transcript.width), int)
    for number, box in enumerate((word.box for line in transcript.lines for word in line.words), 1):
        numbers[box.y : box.y + box.height, box.x : box.x + box.width] = number
    return numbers


@pytest.mark.parametrize("turns", [1, 2, 3])
@pytest.mark.parametrize("style", [Style(), Style("caveat", skew=4, rules=None)])
def test_a_turned_page_is_read_and_its_boxes_lie_on_the_stored_image(transcribe, style, turns):
    page = draw_page("\n".join(LINES), style)
    turned = transcribe(page.rotate(-90 * turns, expand=True))
    assert [line.text for line in turned.lines] == LINES
    assert (turned.quarter_turns, list(turned.flags)) == (turns, [])
    expected = covered(transcribe(page))
    assert np.mean((np.rot90(covered(turned), turns) == expected)[expected > 0]) > 0.9


@pytest.mark.parametrize("text", ["6", "9", "no", "906", "6\n9\n6\n8\n0\n9\n1", "no\non\nno\nno"])
@pytest.mark.parametrize("font", FONTS)
def test_a_short_upright_answer_is_never_turned(transcribe, font, text):
    assert transcribe(draw_page(text, Style(font))).quarter_turns == 0


def test_an_upright_page_is_read_once(transcribe, readers, monkeypatch):
    read, strips = readers.characters.read, []
    monkeypatch.setattr(readers.characters, "read", lambda batch: strips.extend(batch) or read(batch))
    transcribe(draw_page("\n".join(LINES), Style()))
    assert len(strips) == len(LINES)


def test_a_turned_page_that_comes_back_keeps_its_turn(readers):
    blobs = Blobs.in_memory()
    page = segment_page(np.array(draw_page(LINES[0], Style()).rotate(180).convert("L")))
    ticket = Ticket(page_id="a", instructions=Instructions(profile=PROFILE_FAST))
    event = PageSegmented(ticket=ticket, segmentation_ref=blobs.save("segmentation.pb", page))
    first, again = (RecognitionStage(blobs, readers).handle([event])[0] for _ in range(2))
    assert first == again
    (line,) = blobs.load(again.segmentation_ref, Segmentation).lines
    assert (decode_grey(line.strip) == np.rot90(decode_grey(page.lines[0].strip), 2)).all()

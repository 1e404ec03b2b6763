import io

import numpy as np
import pypdf
import pytest
import zxingcpp
from paper import printed

from inkscore.assessment.model import Assessment, Item
from inkscore.refusals import InvalidError
from inkscore.sheets.booklets import Addressee, new_key
from inkscore.sheets.codes import Code
from inkscore.sheets.geometry import BOTTOM, place
from inkscore.sheets.pdf import draw_sheets, plan_sheets


def quiz(*lines, prompt="Why?"):
    items = {f"q{n}": Item(f"q{n}", prompt, 0, 1, answer_lines=count) for n, count in enumerate(lines, 1)}
    return Assessment("quiz", items, sheet_keys=(new_key(),))


def test_a_box_is_split_only_if_no_page_holds_it():
    pages = [page.code.boxes for page in plan_sheets(quiz(6, 18, 30, *[1] * 9))]
    assert [[(box.lines, box.part, box.part_count) for box in page] for page in pages[:4]] == [
        [(6, 1, 1)],
        [(18, 1, 1)],
        [(21, 1, 2)],
        [(9, 2, 2), *[(1, 1, 1)] * 5],
    ]
    assert all(place(page)[-1].frame.bottom <= BOTTOM for page in pages)


def test_the_fullest_code_reads_back_and_holds_nothing_of_the_student():
    page, _ = printed(quiz(*[1] * 9), [Addressee("00712345", "Zebedee")], dpi=150)
    contents = [one.bytes for one in zxingcpp.read_barcodes(np.asarray(page.image))]
    assert [Code.from_bytes(one).boxes for one in contents] == [page.plan.code.boxes] * 2
    assert len(page.plan.code.boxes) == 8
    assert not any(secret in one for one in contents for secret in (b"Zebedee", b"712345"))


@pytest.mark.parametrize(
    "content", [b"", b"https://example.org/a-code-of-the-teacher", b"\xb1" * 28, b"\xb1" + bytes(27)]
)
def test_another_code_is_no_sheets(content):
    assert Code.from_bytes(content) is None


def test_names_and_prompts_print_as_text_in_any_script():
    pages = plan_sheets(quiz(3, prompt="<b>Почему</b> (x) \\ 水?"), "letter", [Addressee("007", "Zoë محمد")])
    (page,) = pypdf.PdfReader(io.BytesIO(draw_sheets("quiz", pages))).pages
    assert all(words in page.extract_text() for words in ("<b>Почему</b> (x) \\", "Zoë", "007"))
    assert (round(page.mediabox.width), round(page.mediabox.height)) == (612, 792)


@pytest.mark.parametrize(
    ("assessment", "options", "message"),
    [
        (quiz(3, prompt="Read \U00012000"), {}, r"prompt of item q1 .*U\+12000"),
        (quiz(3), {"students": [Addressee("7", "\U00012000")]}, r"student 7 .*U\+12000"),
        (quiz(3), {"students": [Addressee("", "")]}, "should not be empty"),
        (quiz(3, prompt="a line\n" * 40), {}, "takes 40 lines"),
        (quiz(*[200] * 30), {}, "the most is 255"),
        (quiz(200), {"students": [Addressee("7", "")] * 1_001}, "at most 10,000"),
        (quiz(3), {"paper": "a3"}, "a4, letter"),
        (quiz(3), {"extra_sheets": 10}, "9 extra sheets"),
    ],
)
def test_what_cannot_be_printed_is_refused(assessment, options, message):
    with pytest.raises(InvalidError, match=message):
        plan_sheets(assessment, **options)

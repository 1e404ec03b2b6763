"""Splitting plain paper. In a page's text, `|` parts the margin from the rest of a line."""

import numpy as np
import pytest
from exercise_book import HEIGHT, LEFT, WIDTH, Pen, Piece, baseline, draw
from PIL import ImageFilter

from inkscore.assembly.plain.numbers import item_numbers
from inkscore.assembly.plain.spans import lines_in
from inkscore.assembly.plain.split import MAX_PAGES, split_script
from inkscore.assessment.model import AcceptedNumber, Item
from inkscore.cli.reading import read_scans
from inkscore.segmentation.squares import find_squares
from inkscore.v1.page_pb2 import Box, Context, Line, Transcript, Word

ITEMS = [
    Item("q1", "Why does a puddle dry up?", 0, 2, reference_answers=("The sun evaporates it.",)),
    Item("q2a", "When does water boil?", 0, 1, accepted_numbers=(AcceptedNumber(100),)),
    Item("q2b", "Why does the temperature stay?", 0, 2, reference_answers=("The energy makes steam.",)),
    Item("q3", "How do you get salt from sand?", 0, 3, reference_answers=("Dissolve, filter and heat.",)),
    Item("q4", "Why is a cold glass wet?", 0, 2, reference_answers=("Vapour condenses on it.",)),
]
ANSWERS = {
    "q1": "The sun evaporates the puddle",
    "q2a": "100 degrees",
    "q2b": "The energy makes steam",
    "q3": "Dissolve the salt and filter it",
    "q4": "Vapour condenses on the glass",
}
PEN = Pen()


def pieces(text):
    found = []
    for rule, row in enumerate(text.split("\n")):
        margin, _, rest = row.rpartition("|")
        indent = 20 * (len(rest) - len(rest.lstrip()))
        found += [Piece(margin, rule, 70), Piece(rest, rule, LEFT + indent)]
    return [piece for piece in found if piece.text.strip()]


def transcript(text):
    """As if it had been read with no mistake."""
    lines = {}
    for piece in pieces(text):
        x = piece.x
        for word in piece.text.split():
            box = Box(x=int(x), y=baseline(piece.rule) - 34, width=int(PEN.width(word)) - 20, height=38)
            lines.setdefault(piece.rule, []).append(Word(text=word, box=box, confidence=0.99))
            x += PEN.width(word)
    written = [(" ".join(word.text for word in words), words) for words in lines.values()]
    return Transcript(
        width=WIDTH, height=HEIGHT, lines=[Line(text=t, literal=t, words=w) for t, w in written]
    )


def answers_in(pages, inks=None, items=ITEMS):
    """Each item's text, and the items in doubt."""
    split = split_script(pages, items, inks or [None] * len(pages))
    spans = [*split.headings, *split.strays, *(span for own in split.answers.values() for span in own)]
    assert sorted((span.page, n) for span in spans for n in range(span.first_line, span.end_line)) == [
        (n, line) for n, page in enumerate(pages) for line in range(len(page.lines))
    ]
    assert split.doubts or not split.strays
    lines = {
        item: [n for s in own for n in lines_in(pages[s.page], s)] for item, own in split.answers.items()
    }
    assert all(n.text == " ".join(word.text for word in n.words) for own in lines.values() for n in own)
    texts = {item: " ".join(line.text for line in own if line.text) for item, own in lines.items()}
    return texts, {item for doubt in split.doubts for item in doubt.items}


def split_of(*pages):
    return answers_in([transcript(page) for page in pages])


def numbered(form, items=tuple(ANSWERS)):
    return "\n".join(f"{form.format(item[1:])}{ANSWERS[item]}" for item in items)


@pytest.mark.parametrize(
    "form", ["{}. ", "Q{} ", "{}) ", "Ans {} ", "Question {}:\n", "({}) ", "{}|", "{}.|"]
)
def test_answers_part_at_their_numbers_which_leave_the_text(form):
    assert split_of("Name: Ann Lee\n12 March\n\n" + numbered(form)) == (ANSWERS, set())


def test_answers_come_in_any_order_and_some_are_skipped():
    order = ["q4", "q1", "q3"]
    assert split_of(numbered("{}. ", order)) == ({item: ANSWERS[item] for item in order}, set())


def test_a_part_needs_only_its_letter():
    page = numbered("{}. ").replace("2b.", "b)").replace("2a.", "2.\na)")
    assert split_of(page) == (ANSWERS, set())


def test_a_list_stays_in_its_answer_even_when_it_is_numbered_like_the_questions():
    steps = "1. Add water to the salt\n2. Stir to dissolve it\n3. Filter the sand\n4. Heat the salt water"
    texts, doubted = split_of(numbered("{}. ").replace(f" {ANSWERS['q3']}", f"\n{steps}"))
    assert (texts, doubted) == (ANSWERS | {"q3": steps.replace("\n", " ")}, set())


def test_an_answer_runs_over_pages_past_names_and_page_numbers():
    first = "Ann Lee" + "\n" * 16 + f"1. The sun is hot and so the puddle\n{' ' * 40}1"
    second = f"Ann lee\nevaporates into the air\n3. {ANSWERS['q3']}\n1. continued and the wind helps"
    texts, doubted = split_of(first, second)
    assert texts["q1"] == "The sun is hot and so the puddle evaporates into the air and the wind helps"
    assert not doubted


@pytest.mark.parametrize(
    ("old", "new", "items"),
    [
        ("3. ", "", {"q2b", "q3"}),
        ("1. ", "", {"q1"}),
        ("4. ", "3. ", {"q3", "q4"}),
        ("4. ", "7. ", {"q4"}),
        ("\n\n2a. ", " 2a. ", {"q1", "q2a"}),
        ("3. ", "3. continued ", {"q2b", "q3"}),
    ],
    ids=["no number", "no first number", "twice", "no such item", "side by side", "no start"],
)
def test_a_doubtful_split_names_the_answers_that_it_touches(old, new, items):
    page = numbered("{}. ").replace("\n", "\n\n").replace(old, new)
    assert split_of(page)[1] >= items


def test_writing_above_the_first_number_goes_to_a_person():
    pages = [transcript("I was away last week so I did not learn this\n\n" + numbered("{}. "))]
    split = split_script(pages, ITEMS, [None])
    assert [(doubt.page, doubt.line) for doubt in split.doubts] == [(0, 0)]


def test_a_page_out_of_its_place_is_not_added_to_the_answer_before():
    assert (
        "q4"
        in split_of(numbered("{}. "), "and then you filter the sand and heat\nthe salt that dissolved")[1]
    )


def test_a_script_with_no_numbers_or_a_whole_stack_is_not_split():
    assert split_of("Rome")[1] == set(ANSWERS)
    assert answers_in([transcript("1. Yes")] * (MAX_PAGES + 1)) == ({}, set(ANSWERS))
    assert answers_in([Transcript()]) == ({}, set())


@pytest.mark.parametrize(
    ("ids", "numbers"),
    [
        (["Q3", "q4(b)", "item-05", "6.2"], [(3, ""), (4, "b"), (5, ""), (6, "2")]),
        (["reading", "q7"], [(1, ""), (2, "")]),
    ],
)
def test_an_items_number_is_in_its_id_or_is_its_place(ids, numbers):
    assert item_numbers(ids) == numbers


def test_numbers_are_read_from_the_ink_of_a_tilted_or_turned_page(readers, tmp_path):
    first = f"Li Wei\n\n1|{ANSWERS['q1']}\nI think it is the heat\n2a|100 degrees\n2b|{ANSWERS['q2b']}"
    second = f"4|{ANSWERS['q4']}\n3|First add some water\n1. Dissolve the salt\n2. Filter the sand"
    for n, (text, angle) in enumerate([(first, 3), (second, 88)]):
        draw(pieces(text), PEN).rotate(angle, expand=True, fillcolor="white").save(tmp_path / f"{n}.jpg")
    read = list(read_scans(sorted(tmp_path.iterdir()), readers, "fast", Context()))
    texts, doubted = answers_in([page.transcript for page in read], [page.evidence for page in read])
    assert {item: text.split()[0] for item, text in texts.items()} == {
        "q1": "The",
        "q2a": "100",
        "q2b": "The",
        "q3": "First",
        "q4": "Vapour",
    }
    assert not doubted


def test_a_page_of_thick_writing_is_not_taken_for_a_printed_sheet():
    text = numbered("{}. ") + "\nand the water goes back to the sea again" * 12
    page = draw(pieces(text), Pen("caveat", (0, 0, 0), 1)).convert("L").resize((1415, 1700))
    assert not find_squares(np.array(page.filter(ImageFilter.GaussianBlur(1)))).show_a_sheet()


def test_a_short_word_that_ends_a_sentence_is_not_a_misread_number():
    texts, doubted = split_of(
        "3. Dissolve the salt and see how clean\nit. Then the sand goes\nin.\n4. Vapour"
    )
    assert (list(texts), doubted) == (["q3", "q4"], set())


@pytest.mark.parametrize(
    ("ids", "written"),
    [
        (["1", "2a", "2b"], ["No. 1", "2(a)", "2(b)"]),
        (["1", "2i", "2ii"], ["1.", "2 i)", "2 ii)"]),
        (["1", "2.1", "2.2"], ["1.", "2.1", "2.2"]),
        (["q9", "q10", "q11"], ["9.", "10.", "11."]),
    ],
)
def test_other_ways_to_number_items_and_their_parts(ids, written):
    page = transcript("\n\n".join(f"{number}|Some words" for number in written))
    items = [Item(name, "Why?", 0, 1) for name in ids]
    assert answers_in([page], items=items) == (dict.fromkeys(ids, "Some words"), set())


def test_a_name_that_is_misread_differently_on_each_page_stays_out_of_the_answers():
    first = "zara 196al" + "\n" * 16 + "1. The sun is hot and so the puddle"
    texts, doubted = split_of(first, "zara 1962(\nevaporates")
    assert (texts, doubted) == ({"q1": "The sun is hot and so the puddle evaporates"}, set())


def test_an_answer_at_the_top_of_a_page_is_not_taken_for_a_heading():
    texts, _ = split_of("Ann Lee" + "\n" * 16 + "1.", "Class: evaporation\n3. Dissolve the salt")
    assert texts["q1"] == "Class: evaporation"

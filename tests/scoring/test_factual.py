import time
from dataclasses import replace

import pytest

from inkscore.assessment.model import AcceptedNumber, Item, ScoredAnswer
from inkscore.scoring.factual import FactualScorer
from inkscore.scoring.numerals import numbers_in, plain_signs
from inkscore.scoring.scorer import Answer


def marked(times, **scores):
    return tuple(ScoredAnswer(text, score) for text, score in scores.items()) * times


PRODUCT = Item("q", "A rug is 6 m by 7 m. What is its area?", 0, 2, accepted_numbers=(AcceptedNumber(42),))
CAPITAL = Item("q", "Is the capital Paris or Lyon?", 0, 1, accepted_words=("Paris", "City of Light"))
CHECKED_PRODUCT = replace(PRODUCT, scored_answers=marked(20, **{"42": 2, "42 m²": 2, "13": 0, "26 m²": 0}))
CHECKED_CAPITAL = replace(CAPITAL, scored_answers=marked(40, Paris=1, Lyon=0))


def suggest(item, text):
    return FactualScorer(item).suggest([Answer(text)])[0]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("x = −5", [-5]),
        ("minus five", [-5]),
        ("3-5", [3, 5]),
        ("10 - 4", [10, 4]),
        ("-3/4", [-0.75]),
        ("1½ cups", [1.5]),
        ("2 1/4", [2.25]),
        ("two and a half", [2.5]),
        ("three quarters", [0.75]),
        ("half", [0.5]),
        ("3,5", [3.5]),
        ("0,125", [0.125]),
        (".5", [0.5]),
        ("It is 7.", [7]),
        ("1,500", [1500]),
        ("1 500 000", [1.5e6]),
        ("1.500,25", [1500.25]),
        ("-$1,500.25", [-1500.25]),
        ("3,4,5", [3, 4, 5]),
        ("3 × 10⁸ m/s", [3e8]),
        ("1.5e-3", [0.0015]),
        ("2.5 million", [2.5e6]),
        ("one hundred and twenty-six", [126]),
        ("a thousand", [1000]),
        ("nine point eight one", [9.81]),
        ("12cm² of H2O", [12]),
        ("4 m s^-2", [4]),
        ("someone often", []),
        ("1/0", [1, 0]),
    ],
)
def test_numbers_are_read_as_pupils_write_them(text, values):
    assert [number.values[0] for number in numbers_in(plain_signs(text))] == pytest.approx(values)


@pytest.mark.parametrize(
    ("text", "score", "final"),
    [
        ("42", 2, True),
        ("The answer is 42.", 2, True),
        ("42m²", 2, True),
        ("forty-two", 2, False),
        ("42,0 m²", 2, False),
        ("42 m³", 2, False),
        ("42 M²", 2, False),
        ("İ 42", 2, False),
        ("36", 0, True),
        ("36 m²", 0, True),
        ("42 km", 2, False),
        ("42?", 2, False),
        ("42%", 2, False),
        ("6 x 7 = 42", 2, False),
        ("42 because it is 6 by 7", 2, False),
        ("not 13, it is 42", 2, False),
        ("42 + 6 = 48", 0, False),
        ("-42", 0, False),
        ("4.2", 0, False),
        ("41", 0, False),
        ("not 42", 0, False),
        ("> 42", 0, False),
        ("42 or 13", 0, False),
        ("40, 41, 42, 43", 0, False),
        ("40-42", 0, False),
        ("six sevens", 0, False),
        ("fourty two", 0, False),
    ],
)
def test_a_number_is_final_only_in_a_form_that_the_marks_cover(text, score, final):
    suggestion = suggest(CHECKED_PRODUCT, text)
    assert (suggestion.score, not suggestion.doubts) == (score, final)


@pytest.mark.parametrize(
    ("text", "score", "final"),
    [
        ("It's Paris.", 1, True),
        ("City of Light", 1, True),
        ("PARIS", 1, False),
        ("Lyon", 0, True),
        ("Pariis", 1, False),
        ("Paris, France", 1, False),
        ("Paris Lyon", 1, False),
        ("Not Lyon, Paris", 1, False),
        ("Paris isn't it", 0, False),
        ("It isn't Paris", 0, False),
        ("Paris or Lyon", 0, False),
        ("Nice, Paris, Lyon", 0, False),
        ("Parts", 0, False),
        ("Lutetia", 0, False),
    ],
)
def test_a_word_is_final_only_in_a_form_that_the_marks_cover(text, score, final):
    suggestion = suggest(CHECKED_CAPITAL, text)
    assert (suggestion.score, not suggestion.doubts) == (score, final)


def test_a_tolerance_includes_its_ends():
    item = replace(PRODUCT, accepted_numbers=(AcceptedNumber(9.8, 0.1),))
    assert [suggest(item, text).score for text in ("9.7", "9,9", "9.91")] == [2, 2, 0]


def test_a_number_with_two_readings_goes_to_a_person():
    item = replace(PRODUCT, accepted_numbers=(AcceptedNumber(1.5),), scored_answers=marked(40, **{"1,5": 2}))
    assert not suggest(item, "1,5").doubts
    assert (suggest(item, "1,500").score, bool(suggest(item, "1,500").doubts)) == (2, True)


def test_an_accepted_word_may_itself_be_a_denial():
    item = replace(CAPITAL, accepted_words=("false", "no"))
    assert [suggest(item, text).score for text in ("It is false.", "No.", "It is not false.")] == [1, 1, 0]


def test_two_choices_are_never_final():
    item = replace(CAPITAL, accepted_words=("b",), scored_answers=marked(40, B=1))
    assert not suggest(item, "B").doubts
    assert suggest(item, "a, b").doubts


def test_a_number_in_a_unit_that_no_right_answer_had_is_never_finally_wrong():
    item = replace(CHECKED_PRODUCT, scored_answers=CHECKED_PRODUCT.scored_answers + marked(3, **{"9 ft²": 0}))
    assert "unit" in suggest(item, "452 ft²").doubts[0]


def test_the_signs_of_an_accepted_word_count():
    item = replace(CAPITAL, accepted_words=("Na+",))
    assert [suggest(item, text).score for text in ("Na+", "Na-", "Na")] == [1, 0, 0]


@pytest.mark.parametrize("scored", [(), marked(10, Paris=1), marked(40, Lyon=0)])
def test_without_enough_marks_of_its_kind_a_score_is_a_suggestion(scored):
    suggestion = suggest(replace(CAPITAL, scored_answers=scored), "Paris")
    assert suggestion.score == 1
    assert "do not yet show" in suggestion.doubts[0]


def test_marks_that_ask_for_the_unit_keep_a_bare_number_from_being_final():
    item = replace(PRODUCT, scored_answers=marked(200, **{"42 m²": 2}) + marked(3, **{"42": 1}))
    assert not suggest(item, "42 m²").doubts
    assert suggest(item, "42").score == 1
    assert suggest(item, "It is 42").doubts


@pytest.mark.parametrize("piece", ["42 ", "9", "1,", "one hundred ", "paris or ", "42 or 1 "])
def test_the_longest_answer_is_marked_quickly(piece):
    started = time.process_time()
    assert suggest(replace(PRODUCT, accepted_words=("Paris",)), piece * (50_000 // len(piece))).doubts
    assert time.process_time() - started < 3


def keyed(key, marks, prompt="Answer.", references=()):
    return Item(
        "q",
        prompt,
        0,
        1,
        accepted_words=tuple(one for one in key if isinstance(one, str)),
        accepted_numbers=tuple(AcceptedNumber(one) for one in key if not isinstance(one, str)),
        reference_answers=references,
        scored_answers=tuple(ScoredAnswer(text, score) for text, score, times in marks for _ in range(times)),
    )


def plainly(key, right, wrong, *more, **others):
    return keyed(key, [(right, 1, 100), (wrong, 0, 100), *more], **others)


GAS = plainly(["carbon dioxide"], "carbon dioxide", "oxygen", references=("CO2",))
DECIMAL = "Write 3/4 as a decimal."


@pytest.mark.parametrize(
    ("item", "final", "for_a_person"),
    [
        (GAS, ["carbon dioxide", "oxygen"], ["CO2", "co2"]),
        (plainly([0.75], "0.75", "3.4", prompt=DECIMAL), ["0.75", "3.4"], ["3/4", "6/8", "three quarters"]),
        (plainly([0.75], "0.75", "3.4", ("3/4", 0, 3)), ["0.75"], ["3/4", "it is 3/4", "¾"]),
        (plainly([0.75], "3/4", "4/3", prompt="Simplify 6/8."), ["3 / 4", "¾"], ["6/8", "0.75"]),
        (plainly([42], "42", "24", prompt="What is 84/2?"), ["42"], ["84/2", "42!", "$42", "0042", "42.0"]),
        (plainly([2], "2", "6", ("3", 1, 4)), ["2", "6"], ["3", "3.0", "three", "it is 3", "7"]),
        (plainly([2], "2", "6", ("3", 1, 2), ("3", 0, 2)), ["2", "6", "7"], ["3", "= 3"]),
        (plainly([2], "2", "6", ("2", 0, 20)), ["6"], ["2"]),
        (plainly([100, 212], "100 °C", "50 °C", ("212 °F", 1, 9)), ["212°F"], ["100 °F", "212 °C"]),
        (plainly([90], "90", "2.5", references=("90 minutes", "1.5 hours")), ["90 minutes"], ["1.5"]),
        (plainly([5], "£5", "£7"), ["£5", "£8"], ["$5", "€5", "5", "5p", "$8"]),
        (plainly(["3:4"], "3:4", "4:3"), ["3 : 4"], ["3.4", "3,4", "3 4"]),
        (plainly(["(2, 3)"], "(2, 3)", "(3, 2)"), ["(2,3)"], ["2.3", "2, 3"]),
        (plainly(["Bb"], "Bb", "Aa"), ["Bb"], ["bb", "BB"]),
        (plainly(["Bb"], "Bb", "Aa", ("bb", 0, 3)), ["Bb"], ["bb", "BB"]),
        (plainly(["are"], "are", "is"), ["are", "is"], ["was, is, are", "is are"]),
        (plainly(["it is cold"], "it is cold", "cold"), ["cold"], ["it's cold"]),
    ],
)
def test_a_score_is_final_only_for_a_value_and_a_form_that_people_bear_out(item, final, for_a_person):
    assert [text for text in final + for_a_person if not suggest(item, text).doubts] == final


def test_a_reference_that_the_key_lacks_is_suggested_full_marks():
    assert suggest(GAS, "CO2").score == 1


def test_a_tolerance_covers_new_digits_but_not_the_number_in_the_question():
    item = plainly([], "9.81", "5.25", prompt="Improve on 9.75.")
    item = replace(item, accepted_numbers=(AcceptedNumber(9.8, 0.1),))
    assert [bool(suggest(item, text).doubts) for text in ("9.79", "9.75", "9.7912")] == [False, True, True]

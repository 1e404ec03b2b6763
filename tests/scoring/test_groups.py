import pytest

from inkscore.scoring.groups import group_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The boats came home.", "boats came home"),
        ("Because the water evaporates", "water evaporated"),
        ("It doesn't float", "it does not float!"),
        ("I think the answer is 12", "12"),
        ("a magnet", "Magnet"),
        ("the magnet pulls", "Magnets pull"),
        ("IT IS A MAGNET", "It's a magnet."),
        ("As it is 5 cm", "as it is 5 cm."),
    ],
)
def test_small_differences_of_wording_are_one_group(one, other):
    assert group_key(one) == group_key(other) is not None


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("it floats", "it doesn't float"),
        ("it is safe", "it is not safe"),
        ("it is safe", "it isn't safe"),
        ("it is soluble", "it is insoluble"),
        ("with water", "without water"),
        ("it is not red but blue", "it is red but not blue"),
        ("No, light", "No light"),
        ("she did note it", "she did not it"),
        ("12", "21"),
        ("1.5", "15"),
        ("-4", "4"),
        ("3/4", "3 4"),
        ("50%", "50"),
        ("x < 3", "x > 3"),
        ("two thirds", "two hundred"),
        ("eight", "eighth"),
        ("10 m", "10 ms"),
        ("organ", "organism"),
        ("dog bites man", "man bites dog"),
        ("A stretched most", "B stretched most"),
        ("a then b", "b then a"),
        ("Tt", "tt"),
        ("Aa", "AA"),
        ("the parents are AaBb", "the parents are aabb"),
        ("AABB", "aabb"),
        ("CO", "Co"),
        ("5mW", "5MW"),
        ("(2+3)*4", "(2+3*4)"),
        ("(2x)^2", "2x^2"),
        ("b/a", "b*a"),
        ("[0, 1)", "(0, 1]"),
        ("Cl-", "Cl"),
        ("5!", "5"),
        ("f'(x)", "f(x)"),
        ("iron is reduced", "iron is reducing"),
        ("the fox is hunted", "the fox is hunting"),
        ("it is hunted at night", "hunts at night"),
        ("walked", "walks"),
        ("silicon", "silicone"),
    ],
)
def test_numbers_denials_and_order_part_groups(one, other):
    assert group_key(one) != group_key(other)


def test_text_with_no_words_is_in_no_group():
    assert group_key("") is group_key("?!") is None

import pytest

from inkscore.scoring.same_answer import answer_key


@pytest.mark.parametrize(
    "texts",
    [
        ["it's a gas", "Its a gas!", '"it’s, a gas" .', "- it's (a) gas?", "* its - a gas"],
        ["x = -0.5", "x=–0.5.", "X = − 0.5"],
        ["CO2", "co₂"],
        ["1/2", "½", "1 / 2"],
        ["", "?!"],
    ],
)
def test_case_spacing_and_punctuation_make_no_new_answer(texts):
    assert len(set(map(answer_key, texts))) == 1


def test_signs_operators_and_the_form_of_a_number_do():
    texts = ["5", "-5", ".5", "5%", "£5", "3.4", "3/4", "3:4", "3 4", "3-4", "0.75", "x+y", "x-y", "x y"]
    texts += ["x = 5", "x != 5", "x < 5", "(2+3)*4", "2+3*4", "4²", "42"]
    assert len(set(map(answer_key, texts))) == len(texts)

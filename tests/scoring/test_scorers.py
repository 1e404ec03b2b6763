from dataclasses import replace
from itertools import product

import pytest
from commands import EXAMPLES

from inkscore.assessment.load import load_assessment
from inkscore.assessment.model import PageFacts, ScoredAnswer
from inkscore.scoring.features import names_of, tags_of
from inkscore.scoring.learned import LearnedScorer, train
from inkscore.scoring.meaning import Meaning
from inkscore.scoring.methods import METHODS
from inkscore.scoring.reference import ReferenceScorer
from inkscore.scoring.scorer import Answer
from inkscore.scoring.spelling import Speller

READING, SCIENCE = load_assessment(EXAMPLES / "assessment.yaml").items.values()
GOOD = "She climbed it to guide the boats home safely. This shows she is brave."
WEAK = "She wanted to see the stars."


def learn(meaning, scored=READING.scored_answers, item=READING, **fields):
    item = replace(item, scored_answers=tuple(scored), **fields)
    return LearnedScorer(item, train(item, meaning), meaning)


def scores(scorer, *texts):
    return [suggestion.score for suggestion in scorer.suggest(list(map(Answer, texts)))]


@pytest.fixture(scope="module")
def scorer(meaning):
    return learn(meaning)


def test_new_answers_are_scored_like_the_marked_ones(scorer):
    suggestions = scorer.suggest(list(map(Answer, [GOOD, "To guide the boats to the harbour.", WEAK])))
    assert [suggestion.score for suggestion in suggestions] == [2, 1, 0]
    assert suggestions[0].doubts == []


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("boats guide light brave caring harbour safely", "list of keywords"),
        ("Why did Mara climb the lighthouse, and what does this show about her?", "copied"),
        ("She is brave and helps the boats. " * 3, "repeats"),
        ("She didn't climb it to guide the boats home safely. This shows she is not brave.", "denies"),
        ("She climbed it to guide 900 boats home safely. This shows she is brave.", "number"),
        ("She climbed to give the boats a light. This shows she is cowardly.", "turns on words"),
        ("She climbed to sink the boats. This shows she is brave.", "turns on words"),
        ("To help the ships.", "turns on words"),
        ("brave", "turns on words"),
        ("She climbed it to guide the boats home safely. This shows she is ≠ brave.", "sign"),
        ("Photosynthesis turns carbon dioxide into sugar.", "unlike"),
        (
            GOOD
            + " Also, my uncle keeps bees behind his house, and every summer we collect honey for selling.",
            "longer",
        ),
    ],
)
def test_an_answer_that_the_evidence_does_not_cover_goes_to_a_person(scorer, text, doubt):
    assert doubt in " ".join(scorer.suggest([Answer(text)])[0].doubts)


def test_copies_of_a_few_marked_answers_are_no_evidence(meaning):
    assert learn(meaning, READING.scored_answers[:12] * 40).suggest([Answer(GOOD)])[0].doubts


def test_punctuation_does_not_make_a_few_marked_answers_many(meaning):
    forms = ["{}", "{}!", "{}?", "{} .", '"{}"', "- {}", "({})", "{},", "{};", "* {}"]
    scored = [
        replace(one, text=form.format(one.text)) for one in READING.scored_answers[:108:18] for form in forms
    ]
    doubts = learn(meaning, scored, method="ngrams").suggest([Answer(GOOD)])[0].doubts
    assert "With 6 different scored answers" in doubts[-1]


@pytest.mark.parametrize("low", [[], [""], ["i dont know"]])
def test_marks_that_hardly_differ_are_no_evidence(meaning, low):
    scored = [replace(answer, score=2) for answer in READING.scored_answers]
    scored += [ScoredAnswer(text, 0) for text in low]
    assert "too few" in learn(meaning, scored, method="ngrams").suggest([Answer(GOOD)])[0].doubts[-1]


def test_a_handful_of_marks_gives_suggestions_on_the_teachers_own_scale(meaning):
    scored = [
        ScoredAnswer("She wanted to guide the boats. She is brave.", 1.5),
        ScoredAnswer("To see the view.", 0),
    ]
    good, weak = learn(meaning, scored).suggest(list(map(Answer, [GOOD, WEAK])))
    assert (good.score, weak.score) == (1.5, 0)
    assert good.doubts


def test_a_reference_answer_alone_gives_suggestions(meaning):
    texts = [
        "The cold glass makes the water vapour in the air condense.",
        "The water leaks through the glass.",
        "Water vapour in the air does not condense on the glass.",
    ]
    suggestions = ReferenceScorer(SCIENCE, meaning).suggest(list(map(Answer, texts)))
    assert [suggestion.score for suggestion in suggestions] == [1, 0, 0]
    assert all(suggestion.doubts for suggestion in suggestions)


def test_the_general_model_gives_way_to_the_items_own_marks(meaning):
    """This teacher wants "dew", which the reference answer does not have."""
    texts = ["Water vapour condenses on the cold glass.", "It is just dew, I think."]
    openings = ["", "I think that ", "Well, ", "Maybe ", "Surely ", "We saw that ", "Clearly "]
    marks = [
        ("it is dew.", 1),
        ("vapour condenses on the cold glass.", 0),
        ("dew forms.", 1),
        ("it leaks.", 0),
    ]
    scored = [ScoredAnswer(opening + text, score) for opening, (text, score) in product(openings, marks)]
    first = learn(meaning, [ScoredAnswer("The glass sweats.", 0)], SCIENCE)
    assert scores(first, *texts) == [1, 0]
    assert meaning.entailer.identity in first.models
    assert scores(learn(meaning, scored, SCIENCE), *texts) == [0, 1]


@pytest.mark.parametrize("method", sorted(set(METHODS) - {"default", "length", "image_features"}))
def test_each_method_that_reads_tells_good_answers_from_weak(meaning, method):
    good, weak = scores(learn(meaning, method=method), GOOD, WEAK)
    assert good > weak == 0


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("scored", [ScoredAnswer("", 0), ScoredAnswer("the", 2), ScoredAnswer("?!", 0)])
def test_each_method_survives_one_poor_mark(meaning, method, scored):
    scorer = learn(meaning, [scored], method=method, reference_answers=(), passage="", prompt="Why?")
    for suggestion in scorer.suggest([Answer(GOOD), Answer("..."), Answer("船")]):
        assert suggestion.score in (0, 1, 2)
        assert 0 <= suggestion.confidence <= 1
        assert suggestion.doubts


def test_writing_that_cannot_be_read_is_scored_from_the_image_and_never_final(meaning):
    def page(lines, extra=0):
        return PageFacts(lines, 7 * lines + extra, 30 * lines + 4 * extra, 0)

    scored = [
        ScoredAnswer("", score, page=page(1 + 4 * score, extra)) for score in range(3) for extra in range(20)
    ]
    scorer = learn(meaning, scored, method="image_features")
    suggestions = scorer.suggest([Answer("", page=page(lines, 5)) for lines in (1, 5, 9)])
    assert [suggestion.score for suggestion in suggestions] == [0, 1, 2]
    assert all(suggestion.doubts for suggestion in suggestions)
    assert "and" in scorer.keywords


def test_many_marks_teach_half_points_for_each_of_two_ideas(meaning):
    """Enough of them for every member of the default."""
    reasons = {"to guide the boats": 0.5, "to light the way for ships": 0.5, "for fun": 0, "to see stars": 0}
    traits = {"brave": 0.5, "fearless": 0.5, "caring": 0.5, "lazy": 0, "tall": 0, "bored": 0}
    frames = product(
        ["She climbed", "Mara went up", "She ran up", "Mara did it"], ["so", "as", "and", "since", "for"]
    )
    scored = [
        ScoredAnswer(f"{start} {reason}, {link} she is {trait}.", reasons[reason] + traits[trait])
        for (start, link), reason, trait in product(frames, reasons, traits)
    ]
    scorer = learn(meaning, scored, max_score=1, score_step=0.5, reference_answers=())
    texts = [
        f"Mara climbed {end}." for end in ("for fun, so she is lazy", "to guide the boats, so she is tall")
    ]
    suggestions = scorer.suggest(
        [*map(Answer, texts), Answer("Mara climbed to giude the boats, so she is brave.")]
    )
    assert [suggestion.score for suggestion in suggestions] == [0, 0.5, 1]
    assert min(suggestion.confidence for suggestion in suggestions) > 0.85


def test_the_evidence_is_the_keywords_and_the_most_similar_scored_answers(meaning):
    scorer = learn(meaning, method="ngrams", keywords=("boats",))
    evidence = scorer.suggest([Answer(READING.scored_answers[7].text + " Yes."), Answer(GOOD)])
    similar = evidence[0].evidence.similar
    assert similar[0].index == 7
    assert [one.similarity for one in similar] == sorted((one.similarity for one in similar), reverse=True)
    assert "boats" in [found.keyword for found in evidence[1].evidence.keywords]


def test_an_answer_longer_than_the_model_reads_goes_to_a_person(scorer):
    assert "It is longer than the model reads." in scorer.suggest([Answer(f"{GOOD} " * 40)])[0].doubts


def test_a_small_class_is_told_why_nothing_is_final(meaning):
    (doubt,) = (
        learn(meaning, READING.scored_answers[:105:3], method="ngrams").suggest([Answer(GOOD)])[0].doubts[-1:]
    )
    assert "35 different scored answers" in doubt


def test_words_that_people_marked_differently_are_not_final(meaning):
    scored = [*READING.scored_answers, *(ScoredAnswer(GOOD, score) for score in (2, 2, 1))]
    assert "different scores" in learn(meaning, scored, method="ngrams").suggest([Answer(GOOD)])[0].doubts[0]


def test_slips_are_undone_but_real_words_are_left():
    item = replace(READING, rubric="mitosis exothermic endocytosis hypertonic alkane")
    respell = Speller(item, ["She guided the boats."] * 5)
    assert respell("Mara GIUDED theboats") == "mara guided the boats"
    assert respell("she gui ded th e boats") == "she guided the boats"
    assert (
        Speller(item, ["It is inactive and atypical."] * 9)("in active, a typical") == "in active, a typical"
    )
    others = "goats 12 xylqz meiosis endothermic exocytosis hypotonic alkene"
    assert respell(others) == others


def test_spellings_of_a_name_are_one_name():
    tags = tags_of("So Martha Washington met Eleanor Roosevelt, and Marta Washington liked Elenor.")
    assert names_of(tags) == {"martha washington": 2, "eleanor roosevelt": 2}


def test_an_answers_features_do_not_depend_on_its_company(meaning):
    texts, alone = [f"So {answer.text}" for answer in READING.scored_answers[::7]], Meaning()
    for together, text in zip(meaning.encode(texts), texts, strict=True):
        assert together == pytest.approx(alone.encode([text])[0], abs=0.005)

"""The statistics against independent implementations, and what is made of them."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from inkscore.assessment.model import Item, PageFacts, ScoredAnswer
from inkscore.scoring.evaluation import statistics
from inkscore.scoring.evaluation.figures import Estimate, agreement, chance_agreement
from inkscore.scoring.evaluation.final_scores import agreement_curve
from inkscore.scoring.evaluation.flags import flags_of
from inkscore.scoring.evaluation.groups import groupings
from inkscore.scoring.evaluation.item import Evaluation
from inkscore.scoring.evaluation.trials import folds_of

RANDOM = np.random.default_rng(1)
HUMAN = RANDOM.choice(5, 300, p=[0.1, 0.2, 0.4, 0.2, 0.1]).astype(float)
MACHINE = (HUMAN + RANDOM.choice([-2, -1, 0, 1], 300, p=[0.05, 0.1, 0.6, 0.25])).clip(0, 4)


def their_kappa(human, machine, labels=range(5)):
    return metrics.cohen_kappa_score(human, machine, weights="quadratic", labels=list(labels))


def test_kappa_is_scikit_learns_on_any_scale():
    expected = their_kappa(HUMAN, MACHINE)
    assert statistics.quadratic_weighted_kappa(HUMAN, MACHINE) == pytest.approx(expected)
    assert statistics.quadratic_weighted_kappa(HUMAN / 2 - 1, MACHINE / 2 - 1) == pytest.approx(expected)


def test_a_score_that_nobody_gave_is_still_a_step():
    human, machine = (np.where(scores == 4, 9, scores) for scores in (HUMAN, MACHINE))
    assert statistics.quadratic_weighted_kappa(human, machine) == pytest.approx(
        their_kappa(human, machine, range(10))
    )


def test_the_other_figures_are_scikit_learns_and_scipys():
    found, matrix = agreement(HUMAN, MACHINE, 1), metrics.confusion_matrix(HUMAN, MACHINE)
    assert statistics.confusion_matrix(HUMAN, MACHINE)[1].tolist() == matrix.tolist()
    assert found.exact.value == pytest.approx(metrics.accuracy_score(HUMAN, MACHINE))
    assert found.adjacent.value == pytest.approx(sum(matrix.trace(off) for off in (-1, 0, 1)) / 300)
    assert found.mean_absolute_difference.value == pytest.approx(metrics.mean_absolute_error(HUMAN, MACHINE))
    # Cohen's d from Student's t, for two samples of one size.
    assert found.smd.value == pytest.approx(stats.ttest_ind(MACHINE, HUMAN).statistic * np.sqrt(2 / 300))
    paired = stats.ttest_rel(MACHINE, HUMAN).confidence_interval()
    assert (found.mean_difference.low, found.mean_difference.high) == pytest.approx(paired, abs=0.015)


def test_a_group_difference_is_the_groups_mean_difference_in_z_scores():
    member = np.arange(300) % 3 == 0
    expected = (stats.zscore(MACHINE, ddof=1) - stats.zscore(HUMAN, ddof=1))[member].mean()
    assert statistics.group_difference(HUMAN, MACHINE, member) == pytest.approx(expected)


@pytest.mark.parametrize(("successes", "trials"), [(0, 10), (81, 263), (29, 29)])
def test_the_interval_of_a_share_is_scipys_wilson(successes, trials):
    expected = stats.binomtest(successes, trials).proportion_ci(method="wilson")
    assert statistics.wilson_interval(successes, trials) == pytest.approx(expected, abs=1e-6)


def test_the_interval_of_kappa_is_scipys_bootstrap():
    theirs = stats.bootstrap(
        (HUMAN, MACHINE), their_kappa, paired=True, n_resamples=400, method="percentile", rng=0
    )
    ours = statistics.bootstrap_interval(statistics.quadratic_weighted_kappa, HUMAN, MACHINE)
    assert ours == pytest.approx(theirs.confidence_interval, abs=0.015)


def test_chance_is_every_score_paired_with_every_other():
    human, other = (grid.ravel() for grid in np.meshgrid(HUMAN[:40], HUMAN[:40]))
    expected, found = agreement(human, other, 1), chance_agreement(HUMAN[:40], 1)
    for name in ("qwk", "exact", "adjacent", "mean_difference", "mean_absolute_difference", "smd"):
        assert getattr(found, name).value == pytest.approx(getattr(expected, name).value, abs=1e-9)


def test_too_few_or_unvarying_scores_give_a_reason_and_no_figure():
    assert agreement(HUMAN[:9], MACHINE[:9], 1).exact == Estimate(why_not="fewer than 10 answers")
    same = agreement(np.full(20, 0.1), np.full(20, 0.1), 1)
    assert same.qwk == same.smd == Estimate(why_not="the scores do not vary")
    assert same.exact.value == 1
    assert agreement(np.ones(300), MACHINE, 1).qwk.value is None


def test_the_curve_takes_the_surest_first_and_never_parts_equals():
    confidence, agreed = np.repeat([0.9, 0.6], [30, 70]), np.arange(100) < 65
    assert [(cut.share, cut.agreement.value) for cut in agreement_curve(confidence, agreed)] == [
        (0.3, 1),
        (1, 0.65),
    ]


def test_a_group_that_the_machine_marks_down_is_flagged_and_a_tiny_one_is_not_named():
    smudged = np.arange(300) < 60
    schools = ["Lone", *(["north.", "North", "South"] * 100)[1:]]
    answers = [
        ScoredAnswer("", 0, page=PageFacts(1, 1, 1, 0.5 if hard else 0.99), groups=(school,))
        for hard, school in zip(smudged, schools, strict=True)
    ]
    machine = (HUMAN - smudged).clip(0)
    schools, legibility = groupings(
        Item("q", "Why?", 0, 4, group_columns=("school",)), answers, HUMAN, machine
    )
    assert [(group.name, group.answers) for group in schools.groups] == [("North", 199), ("South", 100)]
    assert schools.in_small_groups == 1
    flags = flags_of(agreement(HUMAN, HUMAN, 1), Estimate(), [schools, legibility], Estimate(), 0.85)
    assert [flag.message.split(" is ")[0] for flag in flags if flag.beyond_doubt] == [
        "The difference for legibility “clear”",
        "The difference for legibility “hard to read”",
    ]


@pytest.mark.parametrize(
    ("machine", "against_humans", "final", "kinds"),
    [
        (HUMAN, -0.10, 0.85, []),
        (HUMAN, -0.11, 0.84, ["qwk_against_humans", "final_agreement"]),
        (HUMAN[::-1], 0.2, None, ["qwk"]),
        (HUMAN + 0.2, None, None, ["smd"]),
        (HUMAN - 0.2, None, None, ["smd"]),
    ],
)
def test_each_limit_has_its_flag(machine, against_humans, final, kinds):
    flags = flags_of(agreement(HUMAN, machine, 1), Estimate(against_humans), [], Estimate(final), 0.85)
    assert [flag.kind for flag in flags] == kinds


def test_each_answer_is_held_out_once_and_never_beside_its_copy():
    answers = [ScoredAnswer(form.format(n), n % 3) for n in range(30) for form in ("it is {}", "It is {}.")]
    folds = folds_of(Item("q", "Why?", 0, 2, scored_answers=(*answers, ScoredAnswer(" ", 0))))
    assert sorted(one.text for fold in folds for one in fold.held_out) == sorted(one.text for one in answers)
    for fold in folds:
        held, learned = (
            {one.text.lower().strip(".") for one in part} for part in (fold.held_out, fold.training)
        )
        assert (len(held), len(learned), held & learned) == (6, 25, set())


def test_a_factual_item_is_evaluated_although_its_answers_are_copies(meaning):
    answers = (ScoredAnswer("Paris", 1), ScoredAnswer("Lyon", 0)) * 60
    item = Item("q", "Which city?", 0, 1, accepted_words=("Paris",), scored_answers=answers)
    assert Evaluation(item, compare=False).run(meaning).final_scores.answers == len(answers)


def test_marks_given_at_random_show_no_agreement_however_well_they_are_memorised(meaning):
    random = np.random.default_rng(0)
    words = ["boat", "lamp", "storm", "rock", "brave", "stairs", "night", "window", "wind", "home"]
    answers = [ScoredAnswer(" ".join(random.choice(words, 5)), random.integers(3)) for _ in range(60)]
    found = Evaluation(Item("q", "Why?", 0, 2, scored_answers=tuple(answers * 3)), compare=False).run(meaning)
    assert found.agreement.qwk.value < 0.3
    assert found.final_scores.answers == 0
    assert found.flags[0].kind == "qwk"

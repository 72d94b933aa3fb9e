"""A sentence says no more than was shown, and counts against a paper only what it printed."""

from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from learnlaws import advise
from learnlaws.proofs.active import results
from learnlaws.proofs.active.attack.kernels import kernel_area
from learnlaws.proofs.active.attack.regression import THREE_VALUES
from learnlaws.proofs.active.consistency import noisy, printed
from learnlaws.proofs.active.consistency.vocabulary import DISTRIBUTION, RUN
from learnlaws.proofs.active.race.own_words import draw_leads
from learnlaws.proofs.active.race.recursion import HARMONIC, THIRD
from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.catalogue import catalogue, select
from learnlaws.proofs.kernel import Judgement, Verdict, judge
from learnlaws.proofs.kernel.instances import is_true
from learnlaws.proofs.ledger import expected_verdicts
from learnlaws.proofs.practical import theorem_1
from learnlaws.proofs.practical.conforming import meets_definition
from learnlaws.report import audit_text
from learnlaws.spec.active import coverage, race_probability
from learnlaws.spec.active.regression import squared_error
from learnlaws.spec.practical import Linear, Sample, svm


@cache
def summary(*patterns):
    """What the audit prints above its verdicts, if it reaches those of the ledger."""
    verdicts = expected_verdicts()
    judgements = {id: Judgement(claim, verdicts[id]) for id, claim in catalogue().items()}
    selected = tuple(claim.id for claim in select(patterns, catalogue()))
    text = audit_text.text(Audit(selected, judgements, verdicts))
    return " ".join(text.partition("\nVerdicts")[0].split())


def dyadic_walk(n):
    """Algorithm 3 with p_i = 1/i around 1/2, 1/4, 3/4, 1/8, ... No random draw is dyadic."""
    rng, points, chosen = Random(0), [], 0
    for step in range(1, n + 1):
        if rng.randrange(step) == 0:
            points.append(Fraction(rng.randrange(1, 3**30), 3**30))
        else:
            chosen += 1
            points.append(Fraction(2 * chosen + 1, 2 ** chosen.bit_length()) - 1)
    return points


def test_labels_without_noise_need_regularity_condition_1():
    points = dyadic_walk(2000)
    covered = list(zip(points, coverage(points), strict=True))
    # f is 0 on the dyadics and 1 elsewhere, so 1-NN errs wherever a dyadic is nearest.
    assert sum(area for x, area in covered if x.denominator.bit_count() == 1) > 0.99
    # On the same points, it finds the one boundary of f = [x > 1/3].
    assert abs(sum(area for x, area in covered if x <= THIRD) - THIRD) < 0.001


@pytest.mark.parametrize(
    "id", ["prop-4.1", "prop-4.1/histogram", "prop-4.1/kernels", "prop-4.1/nearest", "thm-4.2"]
)
def test_a_sentence_that_promises_consistency_names_what_it_takes(id):
    says = catalogue()[f"active/{id}"].says
    assert "Regularity Condition 1" in says
    assert "query synthesis" in says


def test_the_advice_names_it_too():
    advice = advise("knn", k="1", noisy=False, setting="synthesis")
    assert advice.outcome == "applies"
    assert "query synthesis" in advice.summary
    assert "boundary between the classes has no mass" in advice.summary


@pytest.mark.parametrize(
    ("h", "m", "area"), [("n^(-3)", 10**5, 0.95), ("n^(-3)", 10**12, 0.4), ("n^(-5)", 10**12, 0.95)]
)
def test_the_width_at_which_the_attack_beats_a_kernel_depends_on_the_pool(h, m, area):
    assert np.mean(kernel_area(h, n=60, m=m)(None, 100)) == pytest.approx(area, abs=0.05)


def test_each_reading_of_theorem_1_has_counterparts_of_its_own():
    f, sample, mu = Linear([2], 0), Sample([[-1], [1]], [-1, 1]), (0, 0)
    half_space, sign = theorem_1.as_printed(f, 1, x=(3,)), theorem_1.sign_of(f)

    def meets(learner, h):
        return is_true(meets_definition(learner, h, sample, mu, mu))

    assert meets(half_space, sign)
    assert not meets(half_space, f)
    assert meets(theorem_1.real_valued(1), f)
    assert not meets(svm(1), f)  # f(1) = 2 is outside Y


@pytest.mark.parametrize(
    ("item", "note"),
    [
        ("practical/separable", "boundary"),
        ("practical/regulariser", "case-inconsistency"),
        ("practical/thm-1", "counterparts"),
        ("practical/thm-1", "domain"),
        ("practical/thm-1", "hyperplane"),
        ("active/remark-regression", "boundary"),
    ],
)
def test_a_boundary_case_of_ours_is_not_counted_against_the_paper(item, note):
    ours = catalogue()[f"{item}/{note}"]
    assert judge(ours).verdict is Verdict.REFUTED
    assert ours.reading.startswith("Ours, not the paper's")
    assert item not in summary().partition("False as printed")[2]
    assert "False as printed" not in summary(ours.id)


def test_the_regression_remark_holds_below_the_largest_value_and_not_at_it():
    assert squared_error(THREE_VALUES, Fraction(1, 2), area=1) == 1
    assert squared_error(THREE_VALUES, 1, area=0) == Fraction(1, 4)


def test_theorem_6_1_and_its_repair_differ_in_one_clause():
    def nearness_and_risk(w):
        law, weight = printed.two_points((0, 1), w)
        risk = printed.risk_with_both_points(law, weight)
        near = is_true(noisy.lies_in_ball(law, weight, 0, Fraction(1, 2))(1))
        return near, risk

    assert nearness_and_risk(((0, 1), (1, 0))) == (False, 1)
    assert nearness_and_risk(((1, 0), (0, 1))) == (True, 0)
    assert "Repair: Add one clause to Condition 2" in summary("active/thm-6.1")


def test_the_repair_of_theorem_6_1_does_not_assume_algorithm_3():
    repair = results.repaired_condition_2_gives_consistency
    statement = repair.formal(
        DISTRIBUTION.variable("law"), RUN.variable("run"), lambda n, x, y: 1, 1
    )
    assert set(statement.hypotheses) == {"chances", "regularity", "item_2", "item_3", "item_4"}


@pytest.mark.parametrize(("full", "left", "right"), [(False, 2256, 2228), (True, 2288, 2265)])
def test_corollary_8_4_fails_in_its_own_words(full, left, right):
    q, lead = (draw_leads(THIRD, HARMONIC, 3, b, 50, full=full) for b in (1, 2))
    assert left < 10**4 * lead < left + 1
    assert right < 10**4 * (q + (1 - q) * q) < right + 1


def test_a_window_of_one_label_is_the_race_of_section_5():
    for b, full in product((1, 2), (False, True)):
        window = draw_leads(THIRD, HARMONIC, 1, b, 5, full=full)
        assert abs(window - race_probability(1, b, THIRD, "1/i", 5)) < Fraction(1, 10**10)

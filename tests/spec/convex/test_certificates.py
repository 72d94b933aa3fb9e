import math
from fractions import Fraction as F

import pytest

from learnlaws.spec.convex import Logistic, Penalty, Squared, certificates
from learnlaws.spec.convex.certificates import Certificate, dual_certificate
from learnlaws.spec.convex.feasibility import balanced, made_feasible
from learnlaws.spec.convex.problems import LinearProblem
from learnlaws.spec.enclosure import log
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.practical.linear import Linear, erm, svm_problem, svr_problem
from tests.spec.messages import assert_refusals

HALF = F(1, 2)
BEST = (-HALF, HALF)


def pair(**options):
    """Its objective is b² + 1 − b near the optimum: 3/4, at b = 1/2 and any |a| ≤ 1/2."""
    return svm_problem(Sample([[-1], [1]], [-1, 1]), w=1, **options)


def every_loss(sample, **options):
    for squared in (False, True):
        yield svm_problem(sample, C=2, squared=squared, **options)
        yield svr_problem(sample, HALF, C=2, squared=squared, **options)


def test_a_rows_weight_widens_its_box():
    problem = svm_problem(Sample([[0], [0]], [1, 1], [3, 1]), C=1, intercept_scaling=1)
    assert (problem.is_dual_feasible((3, 1)), problem.is_dual_feasible((1, 3))) == (True, False)


def test_multipliers_must_balance_only_if_the_intercept_is_free():
    free, penalised = pair(), pair(intercept_scaling=1)
    assert free.is_dual_feasible(BEST)
    assert not free.is_dual_feasible((0, HALF))
    assert penalised.is_dual_feasible((0, HALF))
    for outside in [(-1, 0), (0, 1), (HALF, 0)]:
        assert not penalised.is_dual_feasible(outside)


def test_the_bound_meets_the_optimum():
    assert pair().lower_bound(BEST) == pair().objective(Linear([HALF])) == F(3, 4)
    # ½(b² + (a/2)²) is least on 3b + a = 1 at (b, a) = (3, 4)/13.
    problem = svm_problem(Sample([[3]], [1]), C=1, intercept_scaling=2)
    assert problem.lower_bound([F(1, 13)]) == F(1, 26)
    assert problem.objective(Linear([F(3, 13)], F(4, 13))) == F(1, 26)
    # ½b² + 2(1 − b)² is least at b = 4/5.
    problem = svm_problem(Sample([[1]], [1], [2]), C=1, squared=True, intercept_scaling=0)
    assert problem.lower_bound([F(4, 5)]) == problem.objective(Linear([F(4, 5)])) == F(2, 5)


def test_suggestions_are_clipped_to_their_boxes():
    sample, wild = (
        Sample([[0]] * 6, [1, -1, 1, -1, 1, 1], [1, 1, 1, 1, 1, 0]),
        [9, -9, -0.5, 1, 1, 1],
    )
    assert [
        made_feasible(problem, wild) for problem in every_loss(sample, intercept_scaling=1)
    ] == [
        (2, -2, 0, 0, 1, 0),
        (2, -2, -HALF, 1, 1, 0),
        (9, -9, 0, 0, 1, 0),
        (9, -9, -HALF, 1, 1, 0),
    ]


def test_multipliers_are_balanced_in_proportion_to_their_sizes():
    problem = svr_problem(Sample([[0]] * 4, [0] * 4), 0, C=9)
    assert made_feasible(problem, [-2, 1, 0, 5]) == (-3, HALF, 0, F(5, 2))


def test_balancing_that_passes_a_limit_is_scaled_back():
    problem = svr_problem(Sample([[0]] * 3, [0] * 3), 0, C=1)
    assert made_feasible(problem, [-1, 1, 1]) == (-1, HALF, HALF)


def test_a_multiplier_that_would_change_sign_is_dropped():
    assert balanced([F(-1), F(1), F(1)], [[1, 1, 1], [0, 1, 9]]) == [0, 0, 0]
    assert balanced([F(1), F(-2), F(1), F(0)], [[1] * 4, [0, 1, 2, 3], [2] * 4]) == [1, -2, 1, 0]


def test_pulls_are_scaled_within_an_l1_penalty():
    problem = LinearProblem(Sample([[-1], [1]], [-3, 3]), Squared(), Penalty(l1=2))
    assert made_feasible(problem, [-3, 3]) == (-1, 1)
    assert dual_certificate(problem, Linear([2]), [-3, 3], tolerance=0).outcome == "certified"


def test_with_no_penalty_the_multipliers_are_made_orthogonal_to_the_features():
    problem = erm(Sample([[0], [1], [2]], [0, 1, 0]))
    found = dual_certificate(problem, Linear([0]), [-0.4, 1, -0.7], tolerance=0)
    assert (found.outcome, found.multipliers) == ("certified", (-HALF, 1, -HALF))


def test_an_irrational_objective_is_bounded_on_the_safe_side():
    """The optimum is 2·log 2, at f = 0."""
    problem = LinearProblem(Sample([[0], [0]], [-1, 1]), Logistic(), Penalty(l2=1))
    found = dual_certificate(problem, Linear([0]), [-HALF, HALF], tolerance=F(1, 10**30))
    assert found.outcome == "certified"
    assert found.lower <= log(4).upper and log(4).lower <= found.objective  # noqa: PT018
    tied = dual_certificate(problem, Linear([0], 1), [0, 0], [Linear([0], -1)], tolerance=0)
    assert tied.outcome == "undecided"


def test_a_multiplier_that_is_clipped_to_zero_is_a_fraction_too():
    assert repr(made_feasible(pair(), [1, -1])) == repr((F(0), F(0)))


def test_every_optimal_intercept_is_certified():
    for a in (-HALF, 0, HALF):
        certificate = dual_certificate(pair(), Linear([HALF], a), [-7, 10**400], tolerance=0)
        assert certificate == Certificate("certified", F(3, 4), F(3, 4), F(3, 4), None, BEST)


def test_the_best_rival_refutes():
    rivals = [Linear([F(1, 4)]), Linear([HALF]), Linear([HALF], HALF), Linear([2])]
    certificate = dual_certificate(pair(), Linear([1]), [-0.25, 0.25], rivals)
    hints = (-HALF / 2, HALF / 2)
    assert certificate == Certificate("refuted", 1, F(7, 16), F(3, 4), rivals[1], hints)
    assert (certificate.relative_shortfall, certificate.relative_gap) == (F(1, 3), F(9, 7))
    assert str(certificate) == "refuted: the relative gap lies between 0.33 and 1.3"


def test_the_tolerances_add_and_include_their_end():
    """The objective is 1, which is 3/4·(1 + 1/6) + 1/8."""
    f, best, sixth = Linear([1]), Linear([HALF]), F(1, 6)
    for multipliers, absolute, outcome in [
        (BEST, F(1, 8), "certified"),
        (BEST, F(1, 9), "refuted"),
        ((0, 0), F(1, 8), "undecided"),
    ]:
        found = dual_certificate(pair(), f, multipliers, [best], tolerance=sixth, absolute=absolute)
        lower = F(3, 4) if multipliers == BEST else 0
        assert found == Certificate(outcome, 1, lower, F(3, 4), best, multipliers)


def test_the_default_tolerance_is_one_in_a_million():
    """A slope that is off by d has a relative gap of 4d²/3."""
    for off, outcome in [(F(86, 10**5), "certified"), (F(87, 10**5), "undecided")]:
        assert dual_certificate(pair(), Linear([HALF + off]), BEST).outcome == outcome


def test_multipliers_are_dropped_only_if_their_bound_is_below_zero():
    """At (−u, u) the bound is 2u − 2u²."""
    problem = svm_problem(pair().sample, C=9)
    for u, kept in [(2, (0, 0)), (1, (-1, 1))]:
        certificate = dual_certificate(problem, Linear([1]), [-u, u])
        assert (certificate.lower, certificate.multipliers) == (0, kept)


def test_a_rival_with_an_intercept_cannot_refute_where_there_is_none():
    problem = svm_problem(Sample([[0]], [1]), w=1, intercept_scaling=0)
    assert dual_certificate(problem, Linear([0]), [0], [Linear([0], 1)]).outcome == "undecided"


def test_a_gap_with_no_bound_is_infinite_and_a_perfect_fit_has_none():
    unbounded = dual_certificate(pair(), Linear([1]), [0, 0])
    assert unbounded.relative_gap == math.inf
    assert str(unbounded) == "undecided: the relative gap lies between 0 and inf"
    perfect = dual_certificate(svr_problem(Sample([[0]], [5]), 0, lam=1), Linear([0], 5), [0])
    assert (perfect.outcome, perfect.relative_gap) == ("certified", 0)


def test_a_gap_beyond_floats_is_shown_by_bounds_that_still_hold():
    for gap in (F(1e300), F(10**400)):
        certificate = Certificate("refuted", gap + 1, F(1), F(1), None, ())
        assert str(certificate) == "refuted: the relative gap lies between 1e+300 and inf"


def test_a_certificate_has_no_truth_value():
    with pytest.raises(
        TypeError, match=r"^a certificate has three outcomes: compare its .outcome$"
    ):
        bool(dual_certificate(pair(), Linear([1]), BEST))


def test_the_repair_of_the_multipliers_is_not_trusted(monkeypatch):
    monkeypatch.setattr(certificates, "made_feasible", lambda problem, suggested: (0, 1))
    with pytest.raises(AssertionError, match=r"^the repaired multipliers are not feasible$"):
        dual_certificate(pair(), Linear([1]), BEST)


def test_a_wrong_call_names_its_cause():
    def call(problem=None, f=None, multipliers=BEST, **options):
        return lambda: dual_certificate(problem or pair(), f or Linear([1]), multipliers, **options)

    assert_refusals(
        [
            ("problem must be a Problem, not 3", call(problem=3)),
            ("f must be a Linear, not 3", call(pair(intercept_scaling=0), 3)),
            ("f must be a Linear, not [1]", call(rivals=[[1]])),
            ("multipliers has 1 values for 2 rows", call(multipliers=[0])),
            ("multipliers[0] must be finite, not inf", call(multipliers=[math.inf, 0])),
            ("tolerance must not be negative, not -1", call(tolerance=-1)),
            ("absolute must not be negative, not -1", call(absolute=-1)),
            (
                "f has an intercept, and the problem has none",
                call(pair(intercept_scaling=0), Linear([1], 1)),
            ),
        ]
    )

"""Definitions 1 to 3, with the seven estimators held to them, and the passages of prose."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any

from hypothesis import strategies as st

from learnlaws.impl import learners
from learnlaws.proofs.kernel import (
    Int,
    Property,
    Statement,
    Witness,
    claim,
    definition,
    given,
    informal,
)
from learnlaws.spec.learners.metrics import in_ball
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import GreedyTrees, TreeRules
from learnlaws.spec.logic import Value, all_of, any_of, entry
from learnlaws.spec.practical import algorithms, linear
from learnlaws.spec.practical.cases import observations
from learnlaws.spec.practical.conformance import violations
from learnlaws.spec.practical.explanation import Assessment
from learnlaws.spec.practical.linear import Linear
from learnlaws.spec.practical.paradigm import PracticalLearner

LEARNERS = ("erm", "smoothing", "knn", "tree", "naive-bayes", "svm", "svr")
ROUNDING = Fraction(1, 10**9)

Cases = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Fit:
    """What an estimator says of its prediction, beside the paper's instance of the same learner."""

    learner: PracticalLearner
    sample: Sample
    said: Assessment


def fit(name: str, rows: list[tuple[int, int, int]], query: int) -> Fit:
    """Fit to rows of two features and a label, and explain the prediction at one of them."""
    X = [row[:1] if name == "erm" else row[:2] for row in rows]
    y = [2 * row[2] - 1 if name == "svm" else row[2] for row in rows]
    x0, sample, rules = X[query % len(X)], Sample(X, y), TreeRules(max_depth=2)
    models: dict[str, Any] = {
        "erm": learners.LinearERM(),
        "smoothing": learners.KernelRegressor(1, kernel="box"),
        "knn": learners.KNearestClassifier(3),
        "tree": learners.TreeClassifier(max_depth=2),
        "naive-bayes": learners.PracticalBayes(),
        "svm": learners.LinearSVM(w=0.25),
        "svr": learners.LinearSVR(0.25, lam=0.5),
    }
    said = models[name].fit(X, y).explain(x0).chosen
    leaves = GreedyTrees(sample, rules).leaves(x0) if name == "tree" else ()
    used = tuple(case.row for case in said.counterparts[0])
    learner = {
        "erm": algorithms.erm(),
        "smoothing": algorithms.smoothing(
            x0, lambda T: observations(T, lambda i: in_ball(T.x(i), x0, 1))
        ),
        "knn": algorithms.k_nearest(x0, 3),
        "tree": algorithms.tree(x0, rules, used if used in leaves else None),
        "naive-bayes": algorithms.practical_bayes(x0),
        "svm": algorithms.svm(0.25),
        "svr": algorithms.svr(0.25, 0.5),
    }[name]
    return Fit(learner, sample, said)


def _row(label: st.SearchStrategy[int]) -> st.SearchStrategy[tuple[int, int, int]]:
    return st.tuples(st.integers(-2, 2), st.integers(-1, 1), label)


_both_classes = st.tuples(
    _row(st.just(0)), _row(st.just(1)), st.lists(_row(st.integers(0, 1)), min_size=1, max_size=4)
)
_rows = _both_classes.flatmap(lambda drawn: st.permutations([*drawn[:2], *drawn[2]]))
EACH_LEARNER = [
    Property({"name": st.just(name), "rows": _rows, "query": st.integers(0, 5)}, cases=6)
    for name in LEARNERS
]


@definition(
    "practical/def-1",
    "A problem statement is the domains X and Y, a class F of functions between them, and "
    "parameters.",
    reading="A training set is a multiset, since sections 6 and 7 need rows with equal features.",
    evidence=EACH_LEARNER,
)
def estimators_answer_from_their_class(name: str, rows: Any, query: int) -> Statement:
    found = fit(name, rows, query)
    return given().then(found.learner.statement.has(found.said.hypothesis))


@definition(
    "practical/def-2",
    "The paradigm: baseline cases, counterparts from the other side, a case inconsistency μ, and "
    "a total Λ that is monotone in each μ.",
    reading="ℝ⁺ contains 0. Monotone means non-decreasing in each μ with f held fixed. A case "
    "carries its origin, as a hypothetical case can equal an observation. Q₂ is printed as one of "
    "{T, ⌈f⌉} ∖ Q₁, and we read {T, ⌈f⌉} ∖ {Q₁}, as section 3.2 does.",
    finding="misprint",
    shown_by=["practical/def-2/other-side"],
    evidence=EACH_LEARNER,
)
def estimators_explain_in_the_papers_terms(name: str, rows: Any, query: int) -> Statement:
    found = fit(name, rows, query)
    f = found.said.hypothesis
    broken = violations(found.learner, found.sample, [f])
    return given().then(
        not broken and found.said == found.learner.assess(f, found.sample), broken=broken
    )


@claim(
    "practical/def-2/other-side",
    "If Q₁ is T or ⌈f⌉, and Q₂ is in {T, ⌈f⌉} ∖ Q₁, then Q₂ is not Q₁.",
    reading="Section 3.2 says that baseline cases and counterparts are of different types. As "
    "printed, the difference takes the cases of Q₁ out of a pair of sets, which removes nothing. "
    "Braces are missing about Q₁.",
    evidence=[Witness(observed=((0, 0),), hypothetical=((0, 1),), first=0, second=0)],
    finding="misprint",
    repairs=["practical/def-2/other-side/repaired"],
)
def counterparts_come_from_the_other_side(
    observed: Cases, hypothetical: Cases, first: int, second: int
) -> Statement:
    sides = frozenset(observed), frozenset(hypothetical)
    left = set[object](sides) - sides[first]
    return given(two_sets=sides[0] != sides[1], as_printed=sides[second] in left).then(
        sides[second] != sides[first]
    )


@claim(
    "practical/def-2/other-side/repaired",
    "If Q₁ is T or ⌈f⌉, and Q₂ is in {T, ⌈f⌉} ∖ {Q₁}, then one of them is T and the other is ⌈f⌉.",
    reading="Sets are named by integers.",
)
def braces_give_the_other_side(
    observed: Int, hypothetical: Int, first: Int, second: Int
) -> Statement:
    def is_a_side(side: Int) -> Value:
        return any_of(side == observed, side == hypothetical)

    return given(sides=all_of(is_a_side(first), is_a_side(second)), taken_out=second != first).then(
        all_of(*(any_of(first == side, second == side) for side in (observed, hypothetical)))
    )


@definition(
    "practical/def-3",
    "A practical learner fills in the paradigm, and searches for a hypothesis of least total "
    "inconsistency.",
    reading="The class F₀ that it searches is never defined, and we read F. The minimisers form "
    "a set.",
    finding="misprint",
    evidence=EACH_LEARNER,
)
def estimators_find_a_minimiser(name: str, rows: Any, query: int) -> Statement:
    found = fit(name, rows, query)
    if name in ("svm", "svr"):
        least = _certified_least(name, found)
    else:
        among = _corners(found.sample) if name == "erm" else None
        best, *_ = found.learner.minimisers(found.sample, among)
        least = found.learner.total_inconsistency(best, found.sample)
    reached = found.learner.total_inconsistency(found.said.hypothesis, found.sample)
    return given().then(reached <= least + ROUNDING, reached=reached, least=least)


def _certified_least(name: str, found: Fit) -> Fraction:
    """A lower bound on the instance's Λ, whichever problem the estimator took itself to solve."""
    from learnlaws.impl.convex.solving import certify

    state: Any = linear.svm_problem if name == "svm" else linear.svr_problem
    problem = state(found.sample, **found.learner.statement.parameters)
    return certify(problem, found.said.hypothesis).lower


def _corners(sample: Sample) -> list[Linear]:
    """Lines of least absolute error on one feature include a flat one or one through two rows."""
    points = [(entry(sample.x(i), 0), sample.y(i)) for i in range(sample.size)]
    lines = [Linear([0], y) for _, y in points]
    for (x, y), (other_x, other_y) in combinations(points, 2):
        if x != other_x:
            slope = Fraction(y - other_y, x - other_x)
            lines.append(Linear([slope], y - slope * x))
    return lines


assumptions = informal(
    "practical/assumptions",
    "Near features likely have near feedback, and learning seeks the least inconsistent "
    "hypothesis.",
    reading="“Similar”, “likely” and “better” are not defined. `neighbour_feedback` tests the "
    "first assumption on a table, in one reading of ours.",
)

statistical_learning = informal(
    "practical/section-2.3",
    "Statistical learning theory assumes a training set that grows without end, so it does not "
    "describe machine learning as it is practised.",
    reading="The conclusion is a judgement of relevance. The theory also has results that assume "
    "no growth: lemmas/hoeffding bounds the error of an average at every sample size.",
)

advantages = informal(
    "practical/section-10",
    "The paradigm gives a language for choosing learners, testing, outliers and the sufficiency "
    "of data.",
)

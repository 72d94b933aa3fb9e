"""The classifier, Algorithm 3, regularity and Condition 2: `impl` agrees with each."""

from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np
from hypothesis import strategies as st

from learnlaws.impl import learners
from learnlaws.impl.active import strategies as fast_strategies
from learnlaws.impl.active import synthesis as fast_synthesis
from learnlaws.impl.active.problems import chances
from learnlaws.proofs.kernel import Property, Statement, definition, given
from learnlaws.spec.active import conditions, problems, strategies, synthesis
from learnlaws.spec.active.conditions.locality import Window
from learnlaws.spec.learners.averaging import are_weights, classify
from learnlaws.spec.learners.metrics import read_point, read_points

sixteenths = st.integers(0, 16).map(lambda i: i / 16)
plane = st.tuples(sixteenths, sixteenths)


@st.composite
def small_problems(draw: st.DrawFn) -> problems.Problem:
    """Up to four pieces that end on eighths, often noise-free or continuous."""
    cuts = sorted(draw(st.sets(st.integers(1, 7), max_size=3)))
    heights = st.sampled_from(draw(st.sampled_from([(0, 1), (0, 0.25, 0.5, 1)])))
    shape, last = draw(st.sampled_from(["steps", "joined", "any"])), draw(heights)
    pieces: list[Any] = []
    for start, stop in pairwise([0, *cuts, 8]):
        first = last if shape == "joined" else draw(heights)
        last = first if shape == "steps" else draw(heights)
        pieces.append((start / 8, stop / 8, first, last))
    return problems.Problem(tuple(pieces), draw(st.integers(1, 3)))


def at_levels(problem: problems.Problem, levels: Any) -> Any:
    """Points of the cube's diagonal that have these levels."""
    return np.repeat(levels[:, np.newaxis] ** (1 / problem.dimension), problem.dimension, axis=1)


@definition(
    "active/reg-1",
    "Regularity Condition 1: labels have no noise, and almost every point has a ball about it on "
    "which the label is constant.",
    reading="It is decided for problems whose f is piecewise linear, in any dimension.",
    evidence=[Property({"problem": small_problems()}, cases=40)],
)
def noise_free_problems_have_pure_balls(problem: problems.Problem) -> Statement:
    probes = at_levels(problem, (np.arange(8) + 0.5) / 8)
    pure = [problems.is_pure_ball(problem, x, Fraction(1, 1000)) for x in probes]
    sure = np.isin(chances(problem, probes), (0, 1)).tolist()
    return given().then(pure == sure and problems.is_noise_free(problem) == all(pure))


@definition(
    "active/reg-2",
    "Regularity Condition 2: f is continuous at every point of the support.",
    reading="It is decided for problems whose f is piecewise linear, in any dimension. That f is "
    "almost never 1/2 is a separate standing assumption.",
    evidence=[Property({"problem": small_problems()}, cases=40)],
)
def continuous_problems_move_little(problem: problems.Problem) -> Statement:
    # No slope is above 8 and no jump below 1/4, so steps of 1/256 tell the two apart.
    steps = np.diff(chances(problem, at_levels(problem, np.linspace(0, 1, 257))))
    return given().then(problems.is_continuous(problem) == (np.abs(steps).max() < 1 / 8))


STRATEGIES: dict[str, Any] = {
    "passive": lambda home: home.passive,
    "furthest first": lambda home: home.furthest_first,
    "nearest to last": lambda home: home.nearest_to_last,
    "nullifier": lambda home: home.nullifier(1 / 16),
    "adversary": lambda home: home.adversary(),
}


@definition(
    "active/alg-3",
    "Algorithm 3: at step i, with chance p_i label a fresh draw from P_X, and otherwise label the "
    "point of the support that the base strategy names.",
    reading="A point that is queried again gets a fresh label.",
    evidence=[
        Property(
            {
                "strategy": st.sampled_from(sorted(STRATEGIES)),
                "repeats": st.booleans(),
                "draws": st.lists(
                    st.tuples(st.booleans(), sixteenths, sixteenths), min_size=1, max_size=8
                ),
            },
            cases=50,
        )
    ],
)
def synthesis_agrees(strategy: str, repeats: bool, draws: Any) -> Statement:
    problem, grid, base = problems.smooth_noise(1 / 4), np.arange(9) / 8, STRATEGIES[strategy]
    exact = synthesis.synthesise(
        problem, draws, synthesis.among(base(strategies), grid, repeats=repeats)
    )
    random, drawn, noise = map(np.array, zip(*draws, strict=True))
    chooser = fast_synthesis.among(base(fast_strategies), grid, repeats=repeats)
    fast = fast_synthesis.synthesise_from(problem, chooser, random, drawn[:, np.newaxis], noise)
    return given().then(
        exact.points == read_points("points", fast.points)
        and list(exact.labels) == list(fast.labels)
    )


BITS = (0, 1)
PAIRWISE: dict[str, Any] = {
    "histogram": (
        conditions.histogram(0.5),
        lambda: learners.HistogramClassifier(0.5, classes=BITS),
    ),
    "box": (
        conditions.kernel(0.5),
        lambda: learners.KernelClassifier(0.5, kernel="box", classes=BITS),
    ),
}
ESTIMATORS: dict[str, Any] = {
    "2-NN": (conditions.nearest(2), lambda: learners.KNearestClassifier(2)),
    "√n-NN": (conditions.nearest("sqrt(n)"), lambda: learners.KNearestClassifier("sqrt(n)")),
    "nullifying": (
        conditions.nullifying(0.5, 0.125),
        lambda: learners.NullifyingHistogramClassifier(0.5, radius=0.125, classes=BITS),
    ),
    **{name: (conditions.from_pairwise(w), build) for name, (w, build) in PAIRWISE.items()},
}


@definition(
    "active/weighted-averaging",
    "A weighted averaging classifier predicts 1 if ΣW·Y is above 1/2, for weights W that are not "
    "negative and sum to at most 1.",
    reading="So a tied vote predicts 0, and so does an empty neighbourhood. Tied distances go to "
    "the earliest point.",
    evidence=[
        Property(
            {
                "estimator": st.sampled_from(sorted(ESTIMATORS)),
                "rows": st.lists(st.tuples(plane, st.integers(0, 1)), min_size=1, max_size=9),
                "x": plane,
            },
            cases=60,
        )
    ],
)
def estimators_agree(estimator: str, rows: Any, x: Any) -> Statement:
    (weights, build), (points, labels) = ESTIMATORS[estimator], zip(*rows, strict=True)
    exact = weights(read_point("x", x), read_points("points", points))
    predicted = build().fit(points, labels).predict([x])[0]
    return given().then(are_weights(exact) and classify(exact, labels) == predicted)


@definition(
    "active/cond-2",
    "Condition 2: W = w_n(x, X_i)/Σw_n(x, X_j), where the set on which w_n(x, ·) is positive "
    "shrinks, w_n is bounded, and the random points' total w_n tends to infinity in probability.",
    reading="0/0 is 0. As printed, item 2 bounds the diameter of that set alone. As repaired, it "
    "bounds the diameter of the set together with x.",
    evidence=[
        Property(
            {
                "estimator": st.sampled_from(sorted(PAIRWISE)),
                "support": st.lists(plane, min_size=1, max_size=4, unique=True),
                "x": plane,
            },
            cases=30,
        )
    ],
)
def fitted_weights_are_pairwise(estimator: str, support: Any, x: Any) -> Statement:
    w, build = PAIRWISE[estimator]

    def fitted(query: Any, points: Any) -> Any:
        model = build().fit(np.array(points, dtype=float), [0] * len(points))
        return model.averaging_weights(np.array([query], dtype=float)).toarray()[0]

    points, query = read_points("support", support), read_point("x", x)
    weighty = [point for point, weight in zip(points, fitted(query, points), strict=True) if weight]
    return given().then(
        weighty == [point for point, _ in Window.of(w, len(points), query, points).members]
        and conditions.interference(fitted, n=2, support=points[:2], x=query) is None
    )

"""The words in which the theorems are stated: any P_X on Rᵈ, and Algorithm 3 around any strategy.

Points and seeds are named by real numbers. The seed holds all the chance in a run, the strategy's
own coins included, except that of the labels. Steps count from 0, so `p(0)` is the paper's p_1.
"""

from functools import partial
from typing import Annotated, Any, NamedTuple, TypeAlias

from learnlaws.proofs.kernel.expectations import EXPECTATION
from learnlaws.proofs.kernel.sorts import INTEGER, NATURAL, REAL, Map
from learnlaws.proofs.kernel.structures import Structure
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.lemmas.means import almost_surely, joint
from learnlaws.proofs.textbook import euclidean
from learnlaws.proofs.textbook.expectation import are_uncorrelated, is_bit, is_share
from learnlaws.spec.active.votes import Queries, error_chance
from learnlaws.spec.learners.averaging import classify, decide
from learnlaws.spec.learners.metrics import gauge
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    choose,
    exists_real,
    for_all,
    for_all_reals,
    implies,
    indicator,
    minimum,
    tabulate,
    total,
)

SYNTHESIS = (
    "For Algorithm 3, as section 2 says of the positive results, where the text names Algorithm 1. "
    "The statement asks less of the random steps: each Z_i·w(X_i) has the mean p_i·E w(X), and the "
    "product of two has the product of their means. That is what their distribution and their "
    "independence mean, at one function w. It does not need p_i to fall."
)
CONSISTENT = "Consistent means that the mean risk tends to the Bayes risk."


def for_positive(body: Function) -> Value:
    return for_all_reals(lambda r: implies(r > 0, body(r)))


def for_some_positive(body: Function) -> Value:
    return exists_real(lambda r: all_of(r > 0, body(r)))


class Distribution(NamedTuple):
    """P_X as the expectation `P`, f(x) = P(Y = 1 | X = x), and where in Rᵈ each point lies."""

    P: Function
    f: Function
    d: Value
    coordinate: Function

    def point(self, x: Value) -> Vector:
        return euclidean.point(self.d, self.coordinate, x)

    def gauge(self, x: Value, y: Value) -> Value:
        """The squared distance."""
        return gauge(self.point(y), self.point(x))

    def ball(self, x: Value, r: Value) -> Function:
        return euclidean.ball(self.d, self.coordinate, x, r)

    def cell(self, x: Value, h: Value) -> Function:
        return euclidean.cube(self.d, self.coordinate, x, h)

    def in_box(self, x: Value, extent: Value) -> Value:
        return euclidean.in_box(self.d, self.coordinate, x, extent)

    def is_light(self, x: Value, extent: Value, h: Value, mass: Value) -> Value:
        """x lies in the box, and in a cell of less than this mass."""
        return all_of(self.in_box(x, extent), self.P(self.cell(x, h)) < mass)

    def in_support(self, x: Value) -> Value:
        return euclidean.in_support(self.P, self.d, self.coordinate, x)

    def on_ball(self, x: Value, r: Value, holds: Function) -> Value:
        return for_all_reals(self.within(x, r, holds))

    def within(self, x: Value, r: Value, holds: Function) -> Function:
        return lambda y: implies(self.ball(x, r)(y) == 1, holds(y))

    def is_pure(self, x: Value, r: Value) -> Value:
        return all_of(is_bit(self.f(x)), self.on_ball(x, r, self.agrees_with(x)))

    def agrees_with(self, x: Value) -> Function:
        return lambda y: self.f(y) == self.f(x)

    def has_pure_ball(self, x: Value) -> Value:
        return for_some_positive(lambda r: self.is_pure(x, r))

    def is_close_to(self, x: Value, margin: Value) -> Function:
        return lambda y: abs(self.f(y) - self.f(x)) < margin

    def keeps_close(self, x: Value, margin: Value) -> Value:
        return for_some_positive(lambda r: self.on_ball(x, r, self.is_close_to(x, margin)))

    def is_continuous_at(self, x: Value) -> Value:
        return for_positive(lambda margin: self.keeps_close(x, margin))

    def is_clear_at(self, x: Value) -> Value:
        """f is continuous here, and not a half."""
        return all_of(self.is_continuous_at(x), 2 * self.f(x) != 1)

    def has_chances(self) -> Value:
        return for_all_reals(lambda y: is_share(self.f(y)))

    def meets_regularity_1(self) -> Value:
        """f may be anything on a null set, which the strategy is free to query."""
        return almost_surely(self.P, self.has_pure_ball)

    def meets_regularity_2(self) -> Value:
        """With the standing assumption of section 5, that f(X) is almost never a half."""
        return all_of(
            for_all_reals(lambda x: implies(self.in_support(x), self.is_continuous_at(x))),
            almost_surely(self.P, lambda x: 2 * self.f(x) != 1),
        )


class Run(NamedTuple):
    """Algorithm 3, as functions of a seed whose expectation is `E`.

    Step i has Z_i = `random(i, seed)` and the fresh point `drawn(i, seed)`. With a budget of n, the
    strategy asks for `asked(n, k, seed)`, where k is all else that it may have seen: the history of
    the labels or, if they have no noise, just the step. So it may even know the draws to come.
    If only a null set has noise, `toss(n, i, seed)` is the label of a query that lands in it.
    """

    E: Function
    p: Function
    random: Function
    drawn: Function
    asked: Function
    toss: Function = ZERO

    def s(self, n: Value) -> Value:
        return total(0, n, self.p)

    def kept(self, w: Function) -> Function:
        """Z_i·w(X_i), as a function of i and the seed."""
        return lambda i, seed: choose(self.random(i, seed) == 1, w(self.drawn(i, seed)), 0)

    def random_weight(self, w: Function, n: Value, seed: Value) -> Value:
        """Σ Z_i·w(X_i). If w is a set's indicator, the number of random queries in the set."""
        return total(0, n, lambda i: self.kept(w)(i, seed))

    def reaches(self, w: Function, n: Value, level: Value, seed: Value) -> Value:
        return indicator(self.random_weight(w, n, seed) >= level)

    def is_fair(self, P: Function, w: Function, n: Value) -> Value:
        """What independent coins of chance p_i and independent draws from P imply of Z_i·w(X_i)."""
        return are_uncorrelated(self.E, self.kept(w), lambda i: self.p(i) * P(w), n)

    def query(self, n: Value, i: Value, seed: Value) -> Value:
        """X_i, when labels have no noise."""
        return choose(self.random(i, seed) == 1, self.drawn(i, seed), self.asked(n, i, seed))

    def asking(self, query: Function) -> "Run":
        """The run on the same seeds in which every query is `query(n, k, seed)`."""
        return self._replace(random=ZERO, asked=query)

    def label(self, f: Function, n: Value, i: Value, seed: Value) -> Value:
        """Y_i, in the same case."""
        chance = f(self.query(n, i, seed))
        return choose(is_bit(chance), chance, indicator(self.toss(n, i, seed) == 1))

    def labels(self, f: Function, n: Value, seed: Value) -> Vector:
        return tabulate(n, lambda i: self.label(f, n, i, seed))

    def queries(self, w: Function, f: Function, n: Value, seed: Value) -> Queries:
        """The tree of queries, when they may have."""
        return Queries(
            lambda i: self.random(i, seed),
            lambda i: w(self.drawn(i, seed)),
            lambda i: f(self.drawn(i, seed)),
            lambda history: w(self.asked(n, history, seed)),
            lambda history: f(self.asked(n, history, seed)),
        )


def for_each_query(body: Function) -> Value:
    """Whether `body(n, x)` holds at every sample size and test point."""
    return for_all(1, None, lambda n: for_all_reals(lambda x: body(n, x)))


def mistake(dist: Distribution, run: Run, W: Function, n: Value) -> Function:
    """Whether the classifier errs without noise, as a function of the test point and the seed."""

    def at(x: Value, seed: Value) -> Value:
        return indicator(classify(W(n, x, seed), run.labels(dist.f, n, seed)) != dist.f(x))

    return at


def risk(dist: Distribution, run: Run, W: Function) -> Function:
    """P(f_n(X) ≠ Y) without noise, for each n. `W(n, x, seed)` is the vector of weights."""
    return lambda n: joint(dist.P, run.E, mistake(dist, run, W, n))


def audible(heard: Function, w: Function, n: Value, x: Value, seed: Value) -> Function:
    """w_n(x, ·), where only the points y with `heard(n, seed, y)` = 1 keep their weight."""
    return lambda y: choose(heard(n, seed, y) == 1, w(n, x)(y), 0)


def dissent(dist: Distribution, run: Run, w: Function, heard: Function = ONE) -> Function:
    """The chance, over the labels, that W = w/Σw departs from the Bayes classifier. It is a
    function of n, the test point and the seed, and `w(n, x)` gives each point its weight."""

    def at(n: Value, x: Value, seed: Value) -> Value:
        queries = run.queries(audible(heard, w, n, x, seed), dist.f, n, seed)
        return error_chance(queries, n, decide(dist.f(x)))

    return at


def on_average(dist: Distribution, run: Run, f: Function) -> Function:
    """The mean of f(n, X, seed), for each n."""
    return lambda n: joint(dist.P, run.E, partial(f, n))


def bayes_loss(dist: Distribution) -> Function:
    return lambda x: minimum(dist.f(x), 1 - dist.f(x))


def loss(dist: Distribution, departs: Function) -> Function:
    """The chance that the vote at x is not a fresh label there: just one of them is not f*(x)."""

    def at(n: Value, x: Value, seed: Value) -> Value:
        wrong, best = departs(n, x, seed), bayes_loss(dist)(x)
        return wrong * (1 - best) + (1 - wrong) * best

    return at


def noisy_risk(dist: Distribution, run: Run, w: Function) -> Function:
    """P(f_n(X) ≠ Y), for each n."""
    return on_average(dist, run, loss(dist, dissent(dist, run, w)))


def reaches_bayes_risk(dist: Distribution, run: Run, departs: Function) -> Value:
    """Of a classifier that `departs` from the Bayes label with this chance."""
    return tends_to(on_average(dist, run, loss(dist, departs)), dist.P(bayes_loss(dist)))


def is_consistent(dist: Distribution, run: Run, w: Function, heard: Function = ONE) -> Value:
    return reaches_bayes_risk(dist, run, dissent(dist, run, w, heard))


_INDEXED = Map((INTEGER, REAL), to=REAL)
_ASKED = Map((INTEGER, INTEGER, REAL), to=REAL)

DISTRIBUTION = Structure(Distribution, (EXPECTATION, Map((REAL,), to=REAL), NATURAL, _INDEXED))
RUN = Structure(Run, (EXPECTATION, Map((INTEGER,), to=REAL), _INDEXED, _INDEXED, _ASKED, _ASKED))

AnyDistribution: TypeAlias = Annotated[Any, DISTRIBUTION]
AnyRun: TypeAlias = Annotated[Any, RUN]
Asked: TypeAlias = Annotated[Any, _ASKED]


Pairwise: TypeAlias = Annotated[Any, Map((INTEGER, REAL, REAL), to=REAL)]
"""w_n(x, y), from n, x and y."""

PerRun: TypeAlias = Pairwise
"""A function of n, the test point and the seed."""


def curried(w: Pairwise) -> Function:
    return lambda n, x: lambda y: w(n, x, y)


def uncurried(w: Function) -> Function:
    return lambda n, x, y: w(n, x)(y)

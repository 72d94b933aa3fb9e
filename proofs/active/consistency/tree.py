"""The chance of a wrong vote, one query at a time."""

from fractions import Fraction
from itertools import product
from typing import Annotated, Any, TypeAlias

from hypothesis import strategies as st

from learnlaws.proofs.kernel import (
    Int,
    Property,
    Real,
    Series,
    Smt,
    Statement,
    Theorem,
    claim,
    definition,
    given,
    unfolding,
    without,
)
from learnlaws.proofs.kernel.sorts import INTEGER, REAL, Map
from learnlaws.proofs.kernel.structures import Structure
from learnlaws.proofs.lemmas.limits import ONE, constant
from learnlaws.proofs.textbook.expectation import is_share
from learnlaws.spec.active.votes import Queries, Tally, chance_of_error, error_chance
from learnlaws.spec.learners.averaging import classify, normalised
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    any_of,
    divide,
    entry,
    floor,
    fold,
    for_all,
    implies,
    indicator,
    total,
)

AnyQueries: TypeAlias = Annotated[Any, Structure(Queries, (Map((INTEGER,), to=REAL),) * 5)]
AnyTally: TypeAlias = Annotated[Any, Structure(Tally, (INTEGER, INTEGER, REAL, REAL))]


def earlier(history: Value, steps: Value) -> Value:
    """The history without its last few labels."""
    return fold(0, steps, history, lambda h, _: floor(divide(h, 2)))


def weight_along(queries: Queries, n: Value, history: Value) -> Function:
    """The weight of each query, in a run whose n labels are `history`."""
    return lambda i: queries.at(i, earlier(history, n - i))[0]


def after(tally: Tally, n: Value, holds: Function) -> Function:
    """If a history of n labels begins with those of the tally, then it `holds`."""
    return lambda history: implies(
        earlier(history, n - tally.step) == tally.history, holds(history)
    )


def whatever_the_labels(n: Value, holds: Function) -> Value:
    return for_all(1, None, after(Tally(), n, holds))


def weighs(queries: Queries, n: Value, level: Value) -> Function:
    """Whether the n queries of a history weigh at least `level`."""
    return lambda history: total(0, n, weight_along(queries, n, history)) >= level


LEAN = Fraction(1, 2)


@st.composite
def small_runs(draw: st.DrawFn) -> dict[str, Any]:
    """Up to four queries of weight at most 1, whose labels lean to `truth` by `LEAN` or more."""
    n, truth = draw(st.integers(0, 4)), draw(st.integers(0, 1))

    def table(values: list[Value], size: int) -> Any:
        rows = draw(st.lists(st.sampled_from(values), min_size=size, max_size=size))
        return lambda index: entry(rows, index, values[0])

    weights = [1, Fraction(1, 3), 0]
    chances = [abs(1 - truth - right) for right in ((1 + LEAN) / 2, Fraction(9, 10), 1)]
    drawn = table([1, 0], n), table(weights, n), table(chances, n)
    queries = Queries(*drawn, table(weights, 2**n), table(chances, 2**n))
    return {"queries": queries, "n": n, "truth": truth}


one_query = unfolding(
    "active/thm-6.1/one-query",
    "The chance of a wrong vote is the mean, over the next label, of that chance one query later.",
    of=chance_of_error,
    sorts=(Int, Int, Int, Int, Real, Real, *[Series] * len(Queries._fields)),
)


@definition(
    "active/thm-6.1/every-labelling",
    "That recursion gives the chance, over every string of labels, that the classifier is wrong.",
    evidence=[Property(small_runs(), cases=40)],
)
def recursion_is_the_classifiers_error(queries: Queries, n: int, truth: int) -> Statement:
    def share(labels: tuple[int, ...]) -> Value:
        tally, likelihood, weights = Tally(), 1, []
        for label in labels:
            weight, chance = queries.at(tally.step, tally.history)
            tally = tally.after(weight, label)
            likelihood *= chance if label else 1 - chance
            weights.append(weight)
        return likelihood * indicator(classify(normalised(weights), labels) != truth)

    summed = sum(map(share, product((0, 1), repeat=n)))
    return given().then(error_chance(queries, n, truth) == summed)


def are_chances(queries: Queries, k: Value) -> Value:
    return all_of(is_share(queries.drawn_chance(k)), is_share(queries.asked_chance(k)))


def votes_zero(queries: Queries, k: Value) -> Value:
    return all_of(
        any_of(queries.drawn_weight(k) == 0, queries.drawn_chance(k) == 0),
        any_of(queries.asked_weight(k) == 0, queries.asked_chance(k) == 0),
    )


_RUN = {"n": 1, "truth": 0, "tally": Tally()}


@claim(
    "active/thm-6.1/error-range",
    "The chance of a wrong vote lies in [0, 1]. If no label with weight can be 1, the vote is 0.",
    evidence=[
        Smt(
            without("chances").at(**_RUN, queries=Queries(ONE, ONE, constant(2), ONE, ONE)),
            example=_RUN | {"queries": Queries(ONE, ONE, ONE, ONE, ONE)},
            decreasing=lambda n, tally: n - tally.step,
        )
    ],
)
def error_is_a_chance(queries: AnyQueries, n: Int, truth: Int, tally: AnyTally) -> Theorem:
    error = error_chance(queries, n, truth, tally)
    surely_zero = all_of(tally.ones == 0, for_all(0, None, lambda k: votes_zero(queries, k)))
    by = yield given(
        a_tally=all_of(tally.step >= 0, tally.history >= 1),
        chances=for_all(0, None, lambda k: are_chances(queries, k)),
    ).then(all_of(is_share(error), implies(surely_zero, error == indicator(truth != 0))))

    by.use(one_query, n, truth, *tally, *queries)
    weight, chance = queries.at(tally.step, tally.history)
    children = [tally.after(weight, label) for label in (0, 1)]
    for child, k in zip(children, (tally.step, tally.history), strict=True):
        by.induction(tally=child)
        by.take(0, None, lambda k: are_chances(queries, k), k)
    zero, one = (error_chance(queries, n, truth, child) for child in children)
    mixed = chance * one + (1 - chance) * zero
    between_them = implies(all_of(is_share(zero), is_share(one)), is_share(mixed))
    by.have(
        all_of(between_them, implies(any_of(chance == 0, one == zero), mixed == zero)),
        since=[is_share(chance)],
        opaque=[chance],
    )
    by.have(implies(tally.ones == 0, divide(tally.ones, tally.whole, 0) == 0), since=[])

"""Bounds on the two potentials' means at the end of a run, from their values now."""

from learnlaws.proofs.active.attack.examples import QUARTER, guarded
from learnlaws.proofs.active.attack.steps.standing import chances_up_to, random_steps
from learnlaws.proofs.active.averaging.schedule import are_chances
from learnlaws.proofs.kernel import Int, Proof, Real, Series, Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.contraction import contraction_vanishes, contracts
from learnlaws.proofs.lemmas.limits import ONE, ZERO, limit_is_linear
from learnlaws.proofs.lemmas.products import product_is_positive
from learnlaws.proofs.lemmas.recurrences import are_non_negative, iterated, recurrences_are_affine
from learnlaws.proofs.lemmas.tails import show_eventually, tail_within
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import Function, Value, all_of, between, divide, for_all, product


def rate(eta: Real, chance: Real) -> Value:
    """The most that a step multiplies the mean crowding by."""
    return (1 - chance) * (1 - divide(eta, 2)) + 4 * chance


def rates(eta: Real, p: Series) -> Function:
    return lambda i: rate(eta, p(i))


def added(p: Series) -> Function:
    return lambda i: 3 * p(i)


def have_signs(by: Proof, n: Int, eta: Real, p: Series) -> None:
    """That no coefficient of the recurrence is negative, up to step n."""
    with by.have_all(1, n + 1, lambda i: all_of(rates(eta, p)(i) >= 0, added(p)(i) >= 0)) as i:
        by.conclude(between(0, p(i), 1), between(0, eta, 1))
    by.have(are_non_negative(0, n, rates(eta, p), added(p)))


def mean_crowding(n: Int, eta: Real, p: Series, start: Real = 0) -> Value:
    """A bound on the mean crowding after n steps: g_0 = 0 and g_i = rate·g_{i−1} + 3p_i."""
    return iterated(start, 0, n, rates(eta, p), added(p))


def carried(step: Int, n: Int, eta: Real, p: Series) -> Value:
    """What the steps after `step`, up to n, leave of one unit of crowding."""
    return product(0, n - step, lambda back: rate(eta, p(n - back)))


def forecast(
    now: tuple[Value, Value], step: Int, n: Int, eta: Real, p: Series
) -> tuple[Value, Value]:
    """From the crowding and the lateness now: bounds on the mean crowding after step n, and on the
    chance that a point is still far, since the lateness is then at least ηn."""
    crowded, behind = now
    excess = crowded - mean_crowding(step, eta, p)
    to_come = 3 * random_steps(p, step, n)
    return (
        mean_crowding(n, eta, p) + carried(step, n, eta, p) * excess,
        divide(1, eta * n) * (behind + to_come),
    )


@claim(
    "active/lemma-5.8/forecast",
    "The forecast's three recursions each advance by one step.",
    evidence=[Smt(without("a_step"))],
)
def the_forecast_advances(step: Int, n: Int, eta: Real, p: Series) -> Theorem:
    chance, later = p(step + 1), carried(step + 1, n, eta, p)
    grown = rate(eta, chance) * mean_crowding(step, eta, p) + 3 * chance
    by = yield given(
        a_step=between(0, step, n - 1), chances=all_of(are_chances(p, n + 1), between(0, eta, 1))
    ).then(
        all_of(
            between(0, chance, 1),
            later > 0,
            carried(step, n, eta, p) == later * rate(eta, chance),
            mean_crowding(step + 1, eta, p) == grown,
            chances_up_to(step + 1, p) == chances_up_to(step, p) + chance,
        )
    )

    def rate_at(back: Int) -> Value:
        return rate(eta, p(n - back))

    with by.have_all(0, n - (step + 1), lambda back: rate_at(back) > 0) as back:
        by.have(rate_at(back) > 0, since=[between(0, p(n - back), 1), between(0, eta, 1)])
    by.use(product_is_positive, 0, n - (step + 1), rate_at)


@claim(
    "active/lemma-5.8/bound/non-negative",
    "The recurrence of g_n is never negative, if its start is not.",
    evidence=[Smt(without("chances"), unfoldings=0)],
)
def mean_crowding_is_not_negative(start: Real, n: Int, eta: Real, p: Series) -> Theorem:
    by = yield given(
        signs=all_of(start >= 0, between(0, eta, 1)), chances=are_chances(p, n + 1)
    ).then(mean_crowding(n, eta, p, start) >= 0)

    have_signs(by, n, eta, p)
    by.conclude(by.use(recurrences_are_affine, start, 0, n, rates(eta, p), added(p)), start >= 0)


@claim(
    "active/lemma-5.8/bound/vanishes",
    "If p_i → 0 and 0 < η ≤ 1, the bound g_n on the mean crowding tends to 0, from any g_0 ≥ 0.",
    evidence=[
        guarded(
            {"start": 0, "eta": QUARTER, "p": ZERO, "g": lambda n: mean_crowding(n, QUARTER, ZERO)},
            without("is_the_bound"),
            {"g": ONE},
        )
    ],
)
def mean_crowding_vanishes(start: Real, eta: Real, p: Series, g: Series) -> Theorem:
    def is_the_bound(n: Int) -> Value:
        return g(n) == mean_crowding(n, eta, p, start)

    by = yield given(
        signs=all_of(start >= 0, eta > 0, eta <= 1),
        a_schedule=all_of(are_chances(p), tends_to(p, 0)),
        is_the_bound=for_all(0, None, is_the_bound),
    ).then(tends_to(g, 0))

    def error(n: Int) -> Value:
        return 3 * p(n)

    # Once p_i is below η/16, random steps undo at most half of what chosen steps achieve.
    rare, contracting = tail_within(by, p, 0, divide(eta, 16)), contracts(g, divide(eta, 4), error)
    with show_eventually(by, contracting, [rare]) as n:
        for step in (n - 1, n):
            by.take(0, None, is_the_bound, step)
            by.apply(mean_crowding_is_not_negative, n=step)
        grown = g(n) == rate(eta, p(n)) * g(n - 1) + 3 * p(n)
        facts = [grown, g(n - 1) >= 0, g(n) >= 0, p(n) >= 0, rare.holds(n), eta <= 1]
        by.have(contracting(n), since=facts)
    by.use(limit_is_linear, error, 0, 3, p, 0, 0, p, 0)
    by.use(contraction_vanishes, g, divide(eta, 4), error)

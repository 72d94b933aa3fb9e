"""Bounds on the two potentials' means at the end of a run, from their values now."""

from learnlaws.proofs.active.attack.examples import QUARTER, guarded
from learnlaws.proofs.active.attack.steps.standing import chances_up_to, falls, random_steps
from learnlaws.proofs.active.averaging.schedule import are_chances
from learnlaws.proofs.kernel import Int, Real, Series, Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.contraction import contraction_vanishes, contracts
from learnlaws.proofs.lemmas.limits import ONE, ZERO, limit_is_linear
from learnlaws.proofs.lemmas.products import product_is_positive
from learnlaws.proofs.lemmas.tails import show_eventually, tail_within
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import Value, all_of, between, divide, fold, for_all, product


def rate(eta: Real, chance: Real) -> Value:
    """The most that a step multiplies the mean crowding by."""
    return (1 - chance) * (1 - divide(eta, 2)) + 4 * chance


def mean_crowding(n: Int, eta: Real, p: Series) -> Value:
    """A bound on the mean crowding after n steps: g_0 = 0 and g_i = rate·g_{i−1} + 3p_i."""
    return fold(1, n + 1, 0, lambda so_far, i: rate(eta, p(i)) * so_far + 3 * p(i))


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
    "The bound g_n on the mean crowding is never negative.",
    evidence=[Smt(without("chances"))],
)
def mean_crowding_is_not_negative(n: Int, eta: Real, p: Series) -> Theorem:
    by = yield given(chances=are_chances(p), noise=between(0, eta, 1)).then(
        mean_crowding(n, eta, p) >= 0
    )

    before = mean_crowding(n - 1, eta, p)
    by.induction(n=n - 1)

    with by.have_if(n >= 1, mean_crowding(n, eta, p) >= 0):
        facts = [before >= 0, between(0, p(n), 1), between(0, eta, 1)]
        by.have(rate(eta, p(n)) * before + 3 * p(n) >= 0, since=facts)


@claim(
    "active/lemma-5.8/bound/vanishes",
    "If p_i → 0, so does the bound g_n on the mean crowding.",
    evidence=[
        guarded(
            {"eta": QUARTER, "p": ZERO, "g": lambda n: mean_crowding(n, QUARTER, ZERO)},
            without("is_the_bound"),
            {"g": ONE},
        )
    ],
)
def mean_crowding_vanishes(eta: Real, p: Series, g: Series) -> Theorem:
    is_the_bound = for_all(0, None, lambda n: g(n) == mean_crowding(n, eta, p))
    by = yield given(**falls(eta, p), is_the_bound=is_the_bound).then(tends_to(g, 0))

    def error(n: Int) -> Value:
        return 3 * p(n)

    # Once p_i is below η/16, random steps undo at most half of what chosen steps achieve.
    rare, contracting = tail_within(by, p, 0, divide(eta, 16)), contracts(g, divide(eta, 4), error)
    with show_eventually(by, contracting, [rare]) as n:
        for step in (n - 1, n):
            by.take(0, None, lambda n: g(n) == mean_crowding(n, eta, p), step)
            by.use(mean_crowding_is_not_negative, step)
        grown = g(n) == rate(eta, p(n)) * g(n - 1) + 3 * p(n)
        facts = [grown, g(n - 1) >= 0, g(n) >= 0, p(n) >= 0, rare.holds(n), 2 * eta < 1]
        by.have(contracting(n), since=facts)
    by.use(limit_is_linear, error, 0, 3, p, 0, 0, p, 0)
    by.use(contraction_vanishes, g, divide(eta, 4), error)

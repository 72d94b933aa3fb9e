"""What the proofs under noise need of f, which each regularity condition gives."""

from learnlaws.proofs.active.consistency.one_atom import ATOM, IRREGULAR
from learnlaws.proofs.active.consistency.shared_steps import (
    EFFORT,
    exhibit_positive,
    obtain_positive,
)
from learnlaws.proofs.active.consistency.vocabulary import AnyDistribution, Distribution
from learnlaws.proofs.kernel import Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.means import almost_surely, show_average
from learnlaws.proofs.lemmas.tails import show_for_positive
from learnlaws.proofs.textbook.euclidean import support_has_full_measure
from learnlaws.spec.logic import Value, any_of, implies, indicator


def is_regular(dist: Distribution) -> Value:
    return any_of(dist.meets_regularity_1(), dist.meets_regularity_2())


@claim(
    "active/thm-6.1/regularity",
    "Under either regularity condition, f is almost everywhere continuous and not 1/2.",
    evidence=[Smt(without("regularity").at(dist=IRREGULAR), example={"dist": ATOM}, effort=EFFORT)],
)
def regular_laws_are_clear(dist: AnyDistribution) -> Theorem:
    by = yield given(regularity=is_regular(dist)).then(almost_surely(dist.P, dist.is_clear_at))

    clear = 1, lambda x: indicator(dist.is_clear_at(x))
    # Where a ball is pure, f is continuous and is 0 or 1.
    with (
        by.case(dist.meets_regularity_1()),
        show_average(by, dist.P, lambda x: indicator(dist.has_pure_ball(x)), 0, clear) as x,
        by.have_if(dist.has_pure_ball(x), dist.is_continuous_at(x)),
    ):
        r = obtain_positive(by, lambda r: dist.is_pure(x, r))
        with show_for_positive(by, lambda margin: dist.keeps_close(x, margin)) as margin:
            with by.have_all_reals(dist.within(x, r, dist.is_close_to(x, margin))) as y:
                by.take_real(dist.within(x, r, dist.agrees_with(x)), y)
            exhibit_positive(by, lambda r: dist.on_ball(x, r, dist.is_close_to(x, margin)), r)
    # The second condition speaks of the support, and so of almost every point.
    with by.case(dist.meets_regularity_2()):
        by.use(support_has_full_measure, dist.P, dist.d, dist.coordinate)
        decided = -1, lambda x: indicator(2 * dist.f(x) != 1)
        with show_average(
            by, dist.P, lambda x: indicator(dist.in_support(x)), 1, clear, decided
        ) as x:
            by.take_real(lambda x: implies(dist.in_support(x), dist.is_continuous_at(x)), x)

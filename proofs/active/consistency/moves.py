"""Steps that the consistency proofs share. They only combine the kernel's rules."""

from learnlaws.proofs.active.consistency.setting import Law
from learnlaws.proofs.kernel import Proof
from learnlaws.proofs.lemmas.limits import (
    counting,
    identity,
    limit_is_linear,
    reciprocal_vanishes,
    vanishes_in_two_stages,
)
from learnlaws.proofs.lemmas.means import PairSteps
from learnlaws.proofs.lemmas.tails import Steps, nothing
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    for_all,
    for_all_reals,
    implies,
    negate,
)

EFFORT = 0.1
"""Every step here is small. A low limit keeps the checks that must fail short."""


def take_positive(by: Proof, body: Function, r: Value) -> None:
    by.take_real(lambda r: implies(r > 0, body(r)), r)


def have_for_positive(by: Proof, body: Function, steps: Steps) -> None:
    by.have_all_reals(
        lambda r: implies(r > 0, body(r)),
        lambda by, r: by.have_if(r > 0, body(r), lambda by: steps(by, r)),
    )


def obtain_positive(by: Proof, body: Function) -> Value:
    return by.obtain_real(lambda r: all_of(r > 0, body(r)))


def exhibit_positive(by: Proof, body: Function, r: Value) -> None:
    """Prove `for_some_positive(body)`, from `body(r)`."""

    def fails(r: Value) -> Value:
        return negate(all_of(r > 0, body(r)))

    by.have_if(for_all_reals(fails), False, lambda by: by.take_real(fails, r))


def take_query(by: Proof, body: Function, n: Value, x: Value) -> None:
    by.take(1, None, lambda n: for_all_reals(lambda x: body(n, x)), n)
    by.take_real(lambda x: body(n, x), x)


def have_each_query(by: Proof, body: Function, steps: PairSteps) -> None:
    """Prove `for_each_query(body)`."""
    by.have_all(
        1,
        None,
        lambda n: for_all_reals(lambda x: body(n, x)),
        lambda by, n: by.have_all_reals(lambda x: body(n, x), lambda by, x: steps(by, n, x)),
    )


def widen(by: Proof, law: Law, x: Value, y: Value, r: Value, larger: Value) -> None:
    """A ball lies within a larger one."""
    inside = implies(law.ball(x, r)(y) == 1, law.ball(x, larger)(y) == 1)
    by.have(inside, since=[between(0, r, larger)], opaque=[r, larger])


def have_reciprocals(by: Proof, c: Value) -> None:
    """c/k → 0."""
    counting(by)
    by.use(reciprocal_vanishes, c, identity)


def combine_limits(
    by: Proof, h: Function, c: Value, first: tuple[Value, ...], second: tuple[Value, ...] = ()
) -> Value:
    """The limit of h = c + a·f + b·g, from the triples (a, f, its limit) and (b, g, its limit)."""
    (a, f, of_f), (b, g, of_g) = first, second or (0, *first[1:])
    by.have_all(1, None, lambda n: h(n) == c + a * f(n) + b * g(n), nothing)
    by.use(limit_is_linear, h, c, a, f, of_f, b, g, of_g)
    return c + a * of_f + b * of_g


def have_vanishing(
    by: Proof, f: Function, a: Function, b: Function, a_vanishes: Steps, bounded: PairSteps
) -> None:
    """Prove f → 0 from b → 0: `a_vanishes(by, k)`, and `bounded(by, k, n)` by a(k, n) + b(k)."""

    def below(k: Value) -> Function:
        return lambda n: between(0, f(n), a(k, n) + b(k))

    by.have_all(1, None, lambda k: tends_to(lambda n: a(k, n), 0), a_vanishes)
    by.have_all(
        1,
        None,
        lambda k: for_all(1, None, below(k)),
        lambda by, k: by.have_all(1, None, below(k), lambda by, n: bounded(by, k, n)),
    )
    by.use(vanishes_in_two_stages, f, a, b)

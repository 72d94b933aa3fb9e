"""The histogram's and bounded kernels' weights are local and pairwise, and k-NN's are not."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

from learnlaws.proofs.kernel import (
    Enumeration,
    Int,
    Real,
    Reals,
    Smt,
    Statement,
    Theorem,
    Witness,
    changing,
    claim,
    given,
    without,
)
from learnlaws.spec.active.conditions import nearest
from learnlaws.spec.active.conditions.locality import is_bounded, stays_within
from learnlaws.spec.learners.histogram import cell_index, histogram_weight
from learnlaws.spec.learners.kernels import BOUNDED_PROFILES, epanechnikov
from learnlaws.spec.learners.metrics import read_points
from learnlaws.spec.logic import all_of, divide, entry, implies, in_range, length


@claim(
    "active/cond-2/histogram/local",
    "The histogram's w is 0 or 1, and a point with weight is within h of the query on every axis.",
    evidence=[Smt(without("a_width"))],
)
def histogram_is_local(x: Reals, y: Reals, h: Real, axis: Int) -> Theorem:
    weight, gap = histogram_weight(x, y, h), abs(entry(x, axis, 0) - entry(y, axis, 0))
    by = yield given(a_width=h > 0, an_axis=in_range(axis, 0, length(x))).then(
        all_of(
            is_bounded(weight, 1), implies(weight > 0, weight == 1), stays_within(weight, gap, h)
        )
    )

    a, b = entry(x, axis), entry(y, axis)
    close = abs(divide(a, h) - divide(b, h)) < 1
    by.have(implies(cell_index(a, h) == cell_index(b, h), close))
    by.have(implies(close, abs(a - b) <= h), since=[h > 0], opaque=[a, b])


@claim(
    "active/cond-2/kernels/local",
    "The box, triangular, Epanechnikov and tricube kernels lie in [0, 1], vanish beyond h, and are "
    "at least 1/2 within h/2.",
    evidence=[Smt(changing(core=Fraction(1)))],
)
def bounded_kernels_are_local(gap: Real, h: Real, *, core: Fraction = Fraction(1, 2)) -> Theorem:
    weights = [profile(divide(gap, h)) for profile in BOUNDED_PROFILES.values()]
    facts = (
        all_of(is_bounded(w, 1), stays_within(w, gap, h), implies(gap <= core * h, 2 * w >= 1))
        for w in weights
    )
    by = yield given(a_distance=gap >= 0, a_width=h > 0).then(all_of(*facts))

    u = divide(gap, h)
    scaled = all_of(u >= 0, (u <= 1) == (gap <= h), (2 * u <= 1) == (2 * gap <= h))
    by.have(scaled, since=[gap >= 0, h > 0])
    for w in (profile(u) for profile in BOUNDED_PROFILES.values()):
        shape = all_of(is_bounded(w, 1), stays_within(w, u, 1), implies(2 * u <= 1, 2 * w >= 1))
        by.have(shape, since=[u >= 0], opaque=[u])


@claim(
    "active/remark-kernels/no-floor",
    "The Epanechnikov kernel is not bounded away from 0 on its support.",
    evidence=[Smt(without("small"))],
)
def epanechnikov_has_no_floor(level: Real) -> Statement:
    weight = epanechnikov(1 - divide(level, 2))
    return given(small=all_of(level > 0, level <= 1)).then(all_of(weight > 0, weight < level))


def small_moves(largest: int) -> Iterator[dict[str, object]]:
    for k in range(1, largest + 1):
        for point, before, after in permutations((1, 2, 3)):
            yield {"k": k, "point": point, "before": [before] * k, "after": [after] * k}


@claim(
    "active/cond-2/nearest",
    "k-NN has the form that item 1 of Condition 2 asks for.",
    reading="Under item 1, a point has weight just if w_n(x, y) > 0, wherever the others are. The "
    "paper does not claim this of k-NN: that it fails is why Theorem 6.1 leaves k-NN out.",
    evidence=[
        Witness(k=1, point=2, before=[3], after=[1]),
        Enumeration(small_moves, over="moves of up to {} points", up_to=2),
    ],
)
def nearest_weights_are_pairwise(
    k: int, point: int, before: list[int], after: list[int]
) -> Statement:
    origin = (Fraction(0),)
    weights = [
        nearest(k)(origin, read_points("sample", [point, *rest]))[0] for rest in (before, after)
    ]
    return given(same_size=len(before) == len(after)).then(
        (weights[0] > 0) == (weights[1] > 0), weight_before=weights[0], weight_after=weights[1]
    )

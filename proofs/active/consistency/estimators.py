"""The histogram with and without noise, and kernels of bounded support: all are windows."""

from collections.abc import Iterator
from contextlib import contextmanager

from learnlaws.proofs.active.consistency import simulations
from learnlaws.proofs.active.consistency.grid import cells_are_small, slow_width
from learnlaws.proofs.active.consistency.regularity import regular_laws_are_clear
from learnlaws.proofs.active.consistency.shared_steps import (
    show_each_query,
)
from learnlaws.proofs.active.consistency.vocabulary import (
    CONSISTENT,
    SYNTHESIS,
    AnyDistribution,
    AnyRun,
    Distribution,
    Run,
    is_consistent,
    uncurried,
)
from learnlaws.proofs.active.consistency.windows import (
    Shape,
    bandwidth,
    by_windows,
    windows_are_consistent,
)
from learnlaws.proofs.kernel import Proof, Real, Series, Theorem, claim, given
from learnlaws.proofs.textbook.expectation import Variable, is_share
from learnlaws.spec.learners.kernels import box
from learnlaws.spec.logic import Function, Value, all_of, divide, for_all_reals, implies


def histogram(dist: Distribution, h: Series) -> Function:
    return lambda n, x: dist.cell(x, h(n))


@contextmanager
def show_window(
    by: Proof, dist: Distribution, w: Function, h: Series, shape: Shape
) -> Iterator[tuple[Value, Value, Value]]:
    """Prove that w has the shape. The block shows it at an n, a test point x and a point y."""
    with show_each_query(by, shape.fits_all(dist, w, h)) as (n, x):
        by.take(1, None, lambda n: h(n) > 0, n)
        with by.have_all_reals(shape.fits(dist, w, h, n, x)) as y:
            by.use(cells_are_small, dist.point(x), dist.point(y), shape.core * h(n))
            yield n, x, y


def have_cells(by: Proof, dist: Distribution, h: Series) -> Shape:
    with show_window(by, dist, histogram(dist, h), h, shape := Shape(1, 1, dist.d)) as (n, x, y):
        by.have(dist.cell(x, 1 * h(n))(y) == dist.cell(x, h(n))(y))
        by.use(cells_are_small, dist.point(x), dist.point(y), h(n))

    return shape


def use_cells(by: Proof, dist: Distribution, run: Run, h: Series) -> None:
    shape = have_cells(by, dist, h)
    by.use(windows_are_consistent, dist, run, uncurried(histogram(dist, h)), h, shape)


BY_CELLS = by_windows(lambda dist: histogram(dist, slow_width))


@claim(
    "active/prop-4.1/histogram",
    "Assume Regularity Condition 1. In query synthesis, the histogram with h_n → 0 and "
    "h_nᵈ·s_n → ∞ is consistent, whatever the base strategy.",
    reading=f"{SYNTHESIS} {CONSISTENT}",
    evidence=[simulations.HISTOGRAM_FINDS_THE_REGIONS, BY_CELLS],
    limit=True,
)
def histogram_is_consistent_without_noise(dist: AnyDistribution, run: AnyRun, h: Series) -> Theorem:
    by = yield given(
        chances=dist.has_chances(),
        regularity=dist.meets_regularity_1(),
        **bandwidth(dist, run, histogram(dist, h), h),
    ).then(is_consistent(dist, run, histogram(dist, h)))

    by.apply(regular_laws_are_clear)
    use_cells(by, dist, run, h)


def kernel(dist: Distribution, profile: Variable, h: Series) -> Function:
    """K(distance/h), where `profile` gives K as a function of the square."""
    return lambda n, x: lambda y: profile(divide(dist.gauge(x, y), h(n) * h(n), 0))


def _is_a_bump(profile: Variable, floor: Value, top: Value) -> Function:
    return lambda t: all_of(
        is_share(profile(t)),
        implies(t > 1, profile(t) == 0),
        implies(t <= top, profile(t) >= floor),
    )


@claim(
    "active/prop-4.1/kernels",
    "Assume Regularity Condition 1. Take a bounded kernel of bounded support that stays above a "
    "positive constant near 0. In query synthesis it is consistent if h_n → 0 and h_nᵈ·s_n → ∞, "
    "whatever the base strategy.",
    reading=f'The paper says "many standard" kernels. We take the radial ones that stay above a '
    f"positive constant near 0, scaled to a height and a radius of 1. {SYNTHESIS} "
    f"{CONSISTENT}",
    evidence=[
        simulations.KERNEL_FINDS_THE_REGIONS,
        by_windows(lambda dist: kernel(dist, box, slow_width), profile=box, floor=1, top=1),
    ],
    limit=True,
)
def kernels_are_consistent_without_noise(
    dist: AnyDistribution,
    run: AnyRun,
    h: Series,
    profile: Variable,
    floor: Real,
    top: Real,
) -> Theorem:
    w = kernel(dist, profile, h)
    by = yield given(
        chances=dist.has_chances(),
        regularity=dist.meets_regularity_1(),
        a_kernel=all_of(floor > 0, top > 0, for_all_reals(_is_a_bump(profile, floor, top))),
        **bandwidth(dist, run, w, h),
    ).then(is_consistent(dist, run, w))

    # A cell of this side, in units of h, lies where the kernel is above its floor.
    core = divide(top, top + dist.d)
    by.have(all_of(core > 0, dist.d * (core * core) <= top), since=[top > 0, dist.d >= 0])

    by.apply(regular_laws_are_clear)
    with show_window(by, dist, w, h, shape := Shape(floor, core, 1)) as (n, x, y):
        gap, side = dist.gauge(x, y), core * h(n)
        t = divide(gap, h(n) * h(n))
        scaled = all_of(
            side > 0,
            implies(gap <= dist.d * (side * side), t <= top),
            implies(t <= 1, gap <= h(n) * h(n)),
        )
        by.have(scaled, since=[h(n) > 0, core > 0, dist.d * (core * core) <= top], opaque=[core])
        by.take_real(_is_a_bump(profile, floor, top), t)

    by.use(windows_are_consistent, w=uncurried(w), shape=shape)

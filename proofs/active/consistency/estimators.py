"""The histogram with and without noise, and kernels of bounded support: all are windows."""

from learnlaws.proofs.active.consistency import simulations
from learnlaws.proofs.active.consistency.grid import cells_are_small, slow_width
from learnlaws.proofs.active.consistency.moves import (
    exhibit_positive,
    have_each_query,
    have_for_positive,
    obtain_positive,
)
from learnlaws.proofs.active.consistency.noisy import have_clarity
from learnlaws.proofs.active.consistency.setting import (
    CONSISTENT,
    SYNTHESIS,
    AnyLaw,
    AnyRun,
    Law,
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
from learnlaws.proofs.kernel import Proof, Real, Series, Statement, claim, given
from learnlaws.proofs.lemmas.means import average
from learnlaws.proofs.textbook.expectation import Variable, is_share
from learnlaws.spec.learners.kernels import box
from learnlaws.spec.logic import Function, Value, all_of, divide, for_all_reals, implies, indicator


def histogram(law: Law, h: Series) -> Function:
    return lambda n, x: law.cell(x, h(n))


def _have_clarity_without_noise(by: Proof, law: Law) -> None:
    """Where a ball is pure, f is continuous and is 0 or 1."""

    def at(by: Proof, x: Value) -> None:
        def continuous(by: Proof) -> None:
            r = obtain_positive(by, lambda r: law.is_pure(x, r))

            def keeps_close(by: Proof, margin: Value) -> None:
                by.have_all_reals(
                    law.within(x, r, law.is_close_to(x, margin)),
                    lambda by, y: by.take_real(law.within(x, r, law.agrees_with(x)), y),
                )
                exhibit_positive(by, lambda r: law.on_ball(x, r, law.is_close_to(x, margin)), r)

            have_for_positive(by, lambda margin: law.keeps_close(x, margin), keeps_close)

        by.have_if(law.has_pure_ball(x), law.is_continuous_at(x), continuous)

    clear = 1, lambda x: indicator(law.is_clear_at(x))
    average(by, law.P, lambda x: indicator(law.has_pure_ball(x)), 0, clear, steps=at)


def have_window(by: Proof, law: Law, w: Function, h: Series, shape: Shape, fit: Function) -> None:
    """Prove that w has the shape at every query, by `fit(by, n, x, y)`."""

    def at(by: Proof, n: Value, x: Value) -> None:
        def at_point(by: Proof, y: Value) -> None:
            by.use(cells_are_small, law.point(x), law.point(y), shape.core * h(n))
            fit(by, n, x, y)

        by.take(1, None, lambda n: h(n) > 0, n)
        by.have_all_reals(shape.fits(law, w, h, n, x), at_point)

    have_each_query(by, shape.fits_all(law, w, h), at)


def have_cells(by: Proof, law: Law, h: Series) -> Shape:
    def fit(by: Proof, n: Value, x: Value, y: Value) -> None:
        by.have(law.cell(x, 1 * h(n))(y) == law.cell(x, h(n))(y))
        by.use(cells_are_small, law.point(x), law.point(y), h(n))

    have_window(by, law, histogram(law, h), h, shape := Shape(1, 1, law.d), fit)
    return shape


def _use_cells(by: Proof, law: Law, run: Run, h: Series, extent: Value) -> None:
    shape = have_cells(by, law, h)
    by.use(windows_are_consistent, law, run, uncurried(histogram(law, h)), h, extent, shape)


_BY_CELLS = by_windows(lambda law: histogram(law, slow_width))


@claim(
    "active/prop-5.1",
    "Assume Regularity Condition 2 (f is continuous, and almost never 1/2) and a bounded domain. "
    "In query synthesis, the histogram with h_n → 0 and h_nᵈ·s_n → ∞ is consistent, whatever the "
    "base strategy.",
    reading=f"{SYNTHESIS} {CONSISTENT}",
    evidence=[simulations.HISTOGRAM_RESISTS_THE_ADVERSARY],
    limit=True,
    headline=True,
    finding="gap",
    shown_by=["active/prop-5.1/chosen-labels"],
)
def histogram_is_consistent_with_noise(
    law: AnyLaw, run: AnyRun, h: Series, extent: Real
) -> Statement:
    return given(
        chances=law.has_chances(),
        regularity=law.meets_regularity_2(),
        **bandwidth(law, run, histogram(law, h), h, extent),
    ).then(is_consistent(law, run, histogram(law, h)))


@_BY_CELLS.proves(histogram_is_consistent_with_noise)
def _(by: Proof, law: AnyLaw, run: AnyRun, h: Series, extent: Real) -> None:
    have_clarity(by, law)
    _use_cells(by, law, run, h, extent)


@claim(
    "active/prop-4.1/histogram",
    "Assume Regularity Condition 1 and a bounded domain. In query synthesis, the histogram with "
    "h_n → 0 and h_nᵈ·s_n → ∞ is consistent, whatever the base strategy.",
    reading=f"{SYNTHESIS} {CONSISTENT}",
    evidence=[simulations.HISTOGRAM_FINDS_THE_REGIONS],
    limit=True,
)
def histogram_is_consistent_without_noise(
    law: AnyLaw, run: AnyRun, h: Series, extent: Real
) -> Statement:
    return given(
        chances=law.has_chances(),
        regularity=law.meets_regularity_1(),
        **bandwidth(law, run, histogram(law, h), h, extent),
    ).then(is_consistent(law, run, histogram(law, h)))


@_BY_CELLS.proves(histogram_is_consistent_without_noise)
def _(by: Proof, law: AnyLaw, run: AnyRun, h: Series, extent: Real) -> None:
    _have_clarity_without_noise(by, law)
    _use_cells(by, law, run, h, extent)


def kernel(law: Law, profile: Variable, h: Series) -> Function:
    """K(distance/h), where `profile` gives K as a function of the square."""
    return lambda n, x: lambda y: profile(divide(law.gauge(x, y), h(n) * h(n), 0))


def _is_a_bump(profile: Variable, floor: Value, top: Value) -> Function:
    return lambda t: all_of(
        is_share(profile(t)),
        implies(t > 1, profile(t) == 0),
        implies(t <= top, profile(t) >= floor),
    )


@claim(
    "active/prop-4.1/kernels",
    "Assume Regularity Condition 1 and a bounded domain. Take a bounded kernel of bounded support "
    "that stays above a positive constant near 0. In query synthesis it is consistent if h_n → 0 "
    "and h_nᵈ·s_n → ∞, whatever the base strategy.",
    reading=f'The paper says "many standard" kernels. We take the radial ones that stay above a '
    f"positive constant near 0, scaled to a height and a radius of 1. {SYNTHESIS} "
    f"{CONSISTENT}",
    evidence=[simulations.KERNEL_FINDS_THE_REGIONS],
    limit=True,
)
def kernels_are_consistent_without_noise(
    law: AnyLaw, run: AnyRun, h: Series, extent: Real, profile: Variable, floor: Real, top: Real
) -> Statement:
    w = kernel(law, profile, h)
    return given(
        chances=law.has_chances(),
        regularity=law.meets_regularity_1(),
        a_kernel=all_of(floor > 0, top > 0, for_all_reals(_is_a_bump(profile, floor, top))),
        **bandwidth(law, run, w, h, extent),
    ).then(is_consistent(law, run, w))


@by_windows(lambda law: kernel(law, box, slow_width), profile=box, floor=1, top=1).proves(
    kernels_are_consistent_without_noise
)
def _(
    by: Proof,
    law: AnyLaw,
    run: AnyRun,
    h: Series,
    extent: Real,
    profile: Variable,
    floor: Real,
    top: Real,
) -> None:
    # A cell of this side, in units of h, lies where the kernel is above its floor.
    core = divide(top, top + law.d)
    by.have(all_of(core > 0, law.d * (core * core) <= top), since=[top > 0, law.d >= 0])

    def fit(by: Proof, n: Value, x: Value, y: Value) -> None:
        gap, side = law.gauge(x, y), core * h(n)
        t = divide(gap, h(n) * h(n))
        scaled = all_of(
            side > 0,
            implies(gap <= law.d * (side * side), t <= top),
            implies(t <= 1, gap <= h(n) * h(n)),
        )
        by.have(scaled, since=[h(n) > 0, core > 0, law.d * (core * core) <= top], opaque=[core])
        by.take_real(_is_a_bump(profile, floor, top), t)

    _have_clarity_without_noise(by, law)
    have_window(by, law, w := kernel(law, profile, h), h, shape := Shape(floor, core, 1), fit)
    by.use(windows_are_consistent, law, run, uncurried(w), h, extent, shape)

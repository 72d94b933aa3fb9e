"""Decides the paper's side conditions on schedules: yes, no or undecided, and why.

The schedules are read as the algorithms read them: p_i is at most 1, and k_n is a whole number
from 1 up. Throughout, s_n = p_1 + ... + p_n.

>>> print(sum_diverges("1/(n*log(n))"))
yes: s_n grows like log log n
>>> counts_are_negligible(k="sqrt(n)", p="1/sqrt(i)").outcome
'no'
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, wraps
from itertools import pairwise
from typing import Literal, NoReturn, ParamSpec

from learnlaws.spec.arguments import InputError, flag, integer
from learnlaws.spec.enclosure import Enclosure, Undecided, enclose
from learnlaws.spec.reading import reads
from learnlaws.spec.schedules.formula import operators
from learnlaws.spec.schedules.growth import Growth, growth_of
from learnlaws.spec.schedules.monotony import plainly_never_rises
from learnlaws.spec.schedules.schedule import Counts, Probabilities, Schedule, ScheduleLike, Widths

STEPS_COMPARED = 64
MOST_DIMENSIONS = 10**6

_ONE = Growth(Fraction(1))
Arguments = ParamSpec("Arguments")


@dataclass(frozen=True)
class Answer:
    """The `outcome` "yes", "no" or "undecided", and the `reason` for it. It has no truth value.

    Limits come from the normal form c·e^(rn)·n^a·(log n)^b·(log log n)^c·…, computed exactly from
    the formula, and never from sampled values. A schedule whose normal form is negative is refused.
    The answer is undecided for a Python function, unless a rise is found, and where the form is
    unknown:

    - leading terms cancel, or a logarithm is of something that tends to 1;
    - an unbounded exponent is not linear, as in `exp(-sqrt(i))`;
    - something that tends to a whole number other than 0 is rounded.
    """

    outcome: Literal["yes", "no", "undecided"]
    reason: str

    def __bool__(self) -> NoReturn:
        raise TypeError("an answer may be undecided: compare its .outcome with 'yes' or 'no'")

    def __str__(self) -> str:
        return f"{self.outcome}: {self.reason}"


def _answer(holds: bool, reason: str) -> Answer:
    return Answer("yes" if holds else "no", reason)


def _or_undecided(decide: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    @wraps(decide)
    def attempt(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Answer:
        try:
            return decide(*arguments, **keywords)
        except ArithmeticError as error:
            return Answer("undecided", str(error))

    return attempt


def _growth(schedule: Schedule) -> Growth:
    try:
        growth = growth_of(schedule.formula)
        is_negative = growth.coefficient < 0
    except ArithmeticError as error:
        raise Undecided(f"{schedule.name} = {schedule}: {error}") from None
    if is_negative:
        raise InputError(f"{schedule.name} = {schedule} is negative from some step on")
    return growth


def probability_growth(p: ScheduleLike) -> Growth:
    """The growth of p_i, once clipped. Raises `Undecided` if there is no normal form."""
    return _growth(Schedule(p, "p")).minimum(_ONE)


def count_growth(k: ScheduleLike) -> Growth:
    """The growth of k_n before rounding, which changes no answer here, but at least 1."""
    return -(-_growth(Counts(k))).minimum(-_ONE)


def width_growth(h: ScheduleLike) -> Growth:
    if not (growth := _growth(widths := Widths(h))).coefficient:
        raise InputError(f"h = {widths} is 0 from some step on")
    return growth


@_or_undecided
def tends_to_zero(p: ScheduleLike) -> Answer:
    """Whether p_i → 0."""
    growth = probability_growth(p)
    return _answer(growth.trend < 0, f"p_n behaves like {growth}")


def _first_chances(schedule: Schedule) -> Iterator[Enclosure]:
    chances = Probabilities(schedule)
    for step in range(1, STEPS_COMPARED + 2):
        try:
            yield enclose(chances(step))
        except InputError:
            chances.approximate(step)  # refuses all but values that cannot be held exactly
            yield Enclosure(Fraction(0), Fraction(1))


@_or_undecided
@reads(eventually=flag)
def never_rises(p: ScheduleLike, *, eventually: bool = False) -> Answer:
    """Whether p_(i+1) ≤ p_i at every step, or with `eventually` at every step from some step on."""
    schedule = Schedule(p, "p")
    formula, settled_until = schedule.formula, STEPS_COMPARED
    with suppress(Undecided):
        _growth(schedule)  # refuses a p that ends up negative
    if not eventually:
        for step, (earlier, later) in enumerate(pairwise(_first_chances(schedule)), start=1):
            if later.lower > earlier.upper:
                return Answer("no", f"p rises from step {step} to step {step + 1}")
            if later.upper > earlier.lower:
                settled_until = min(settled_until, step)
    if formula is not None and plainly_never_rises(formula, settled_until):
        since = f" from step {settled_until} on" if eventually else ""
        return Answer("yes", f"p is composed of monotone parts, and never rises{since}")
    growth = probability_growth(schedule)
    if eventually and formula is not None:
        if growth_of(formula).trend > 0:
            return Answer("yes", "p is 1 from some step on")
        # Hardy: a function built from arithmetic, exp and log is monotone from some point on.
        if growth.trend < 0 and not {"floor", "ceil"} & set(operators(formula)):
            return Answer("yes", f"p is monotone from some step on, and behaves like {growth}")
    raise Undecided(f"p = {schedule}: no rule shows that it never rises, and no rise was found")


@reads(eventually=flag)
def falls_to_zero(p: ScheduleLike, *, eventually: bool = False) -> Answer:
    """Whether p_i ↘ 0: it tends to 0 and never rises, or with `eventually` stops rising.

    The first 64 pairs of steps are compared exactly, and a rise there is a no. A yes also needs the
    rules for composing monotone functions to cover every later step, so `i/(i^2+1)` is undecided.
    For `eventually` it is enough that a formula without rounding tends to 0, by Hardy's theorem on
    logarithmico-exponential functions.

    >>> print(falls_to_zero("log(n)/n"))
    no: p rises from step 1 to step 2
    """
    if (limit := tends_to_zero(p)).outcome == "no":
        return limit
    if (monotony := never_rises(p, eventually=eventually)).outcome == "no":
        return monotony
    if limit.outcome == monotony.outcome == "yes":
        return Answer("yes", f"{limit.reason}; {monotony.reason}")
    return limit if limit.outcome == "undecided" else monotony


@_or_undecided
def sum_diverges(p: ScheduleLike) -> Answer:
    """Whether s_n → ∞.

    It is decided by Bertrand's rule. That concerns large n alone: the sum of `1/(i-100)` diverges,
    though `Probabilities` refuses it at step 1.

    >>> print(sum_diverges("log(i+1) - log(i)"))
    undecided: p = log(i+1) - log(i): its leading terms cancel
    """
    growth = probability_growth(p)
    if (sums := growth.partial_sums()) is None:
        return Answer("no", f"p_n behaves like {growth}, whose sum converges")
    return Answer("yes", f"s_n grows like {sums}")


@_or_undecided
def counts_grow(k: ScheduleLike) -> Answer:
    """Whether k_n → ∞."""
    growth = count_growth(k)
    return _answer(growth.trend > 0, f"k_n behaves like {growth}")


@_or_undecided
def counts_are_negligible(k: ScheduleLike, p: ScheduleLike) -> Answer:
    """Whether k_n/s_n → 0."""
    counts = Counts(k)
    if (sums := probability_growth(p).partial_sums()) is None:
        return Answer("no", "s_n is bounded, and k_n is at least 1")
    growth = count_growth(counts)
    if growth.trend == 0:
        return Answer("yes", f"k_n is bounded, and s_n grows like {sums}")
    return _answer((growth / sums).trend < 0, f"k_n/s_n behaves like {growth / sums}")


@_or_undecided
def widths_shrink(h: ScheduleLike) -> Answer:
    """Whether h_n → 0."""
    growth = width_growth(h)
    return _answer(growth.trend < 0, f"h_n behaves like {growth}")


@_or_undecided
@reads(d=partial(integer, at_least=1, at_most=MOST_DIMENSIONS))
def cells_fill(h: ScheduleLike, p: ScheduleLike, d: int) -> Answer:
    """Whether h_n^d · s_n → ∞, in d dimensions."""
    volume = width_growth(h).order ** Fraction(d)
    if (sums := probability_growth(p).partial_sums()) is not None:
        filling = volume * sums.order
        return _answer(filling.trend > 0, f"h_n^d·s_n is of the order of {filling}")
    if volume.trend > 0:
        raise Undecided("h_n grows without bound, and s_n is bounded and may be 0")
    return Answer("no", "h_n and s_n are both bounded")

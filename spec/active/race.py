"""The race between random steps and 1s, which decides how many points can be open at once.

After step `start`, step i is random with chance p(i), and its label is 1 with chance η. T1 is the
step of the a-th random draw. T2 is the step that completes the b-th run of 1s, where a run has
length 1 in section 5 and k′ in section 8, and runs do not overlap.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product

from learnlaws.spec.active.pool import majority
from learnlaws.spec.arguments import InputError, Number, integer, positive, probability, shown
from learnlaws.spec.binomial import binomial
from learnlaws.spec.definitions import agrees, characterised_by
from learnlaws.spec.enclosure import Enclosure, Undecided, enclose
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    any_of,
    between,
    choose,
    divide,
    implies,
    in_range,
    indicator,
    power,
    total,
)
from learnlaws.spec.reading import at_least, reads
from learnlaws.spec.schedules import Probabilities, ScheduleLike

LEAD, TIE = 0, 1
TOLERANCE = Fraction(1, 10**12)
MOST_UPDATES = 10**6
MOST_STEPS = 50_000
MOST_EXACT_STATES = 2500
MOST_EXACT_BITS = 12_000

Position = tuple[int, int, int]
"""(a, b, streak): the draws and the runs still to come, and the 1s already in the current run."""


@dataclass(frozen=True, eq=False)
class Race:
    eta: Value
    p: Function
    run: Value = 1

    def lead(self, a: Value, b: Value, start: Value, streak: Value = 0) -> Value:
        """The paper's p^(a,b), which is P(T1 < T2)."""
        return self.chance(LEAD, a, b, streak, start)

    def tie(self, start: Value, streak: Value = 0) -> Value:
        """P(T1 = T2), for a = b = 1."""
        return self.chance(TIE, 1, 1, streak, start)

    def chance(self, event: int, a: Value, b: Value, streak: Value, start: Value) -> Value:
        return race_chance(event, a, b, streak, start, self.eta, self.p, self.run)

    def after_one(self, b: Value, streak: Value) -> tuple[Value, Value]:
        """(b, streak) once a 1 has come."""
        completes = streak + 1 >= self.run
        return b - indicator(completes), choose(completes, 0, streak + 1)

    def over_label(self, value: Function, b: Value, streak: Value) -> Value:
        """The mean of value(b, streak) after one more label."""
        return self.eta * value(*self.after_one(b, streak)) + (1 - self.eta) * value(b, 0)

    def over_step(self, value: Function, a: Value, b: Value, streak: Value, step: Value) -> Value:
        """The mean of value(a, b, streak) after the step with this number."""
        random = self.p(step)
        drawn, chosen = (self.over_label(partial(value, left), b, streak) for left in (a - 1, a))
        return random * drawn + (1 - random) * chosen


def is_over(a: Value, b: Value) -> Value:
    return any_of(a <= 0, b <= 0)


def happened(event: Value, a: Value, b: Value) -> Value:
    """1 if the race that ends at (a, b) ends in the event, and else 0."""
    return indicator(all_of(a <= 0, (b <= 0) == (event == TIE)))


def expected_wait(eta: Value, run: Value, streak: Value = 0) -> Value:
    """The mean number of steps until a run is complete."""
    return divide(power(divide(1, eta), run) - power(divide(1, eta), streak), 1 - eta)


def one_step_recursion(
    event: Value,
    a: Value,
    b: Value,
    streak: Value,
    start: Value,
    eta: Value,
    p: Function,
    run: Value,
) -> Value:
    """The chance is the mean of itself one step later. For η > 0, nothing else in [0, 1] is."""
    race = Race(eta, p, run)
    now = race.chance(event, a, b, streak, start)
    later = race.over_step(partial(race.chance, event, start=start + 1), a, b, streak, start + 1)
    proper = all_of(between(0, eta, 1), between(0, p(start + 1), 1), in_range(streak, 0, run))
    settled = choose(is_over(a, b), happened(event, a, b), later)
    return all_of(between(0, now, 1), implies(proper, agrees(now, settled)))


@characterised_by(one_step_recursion)
@lru_cache(maxsize=1024)
def race_chance(
    event: int, a: int, b: int, streak: int, start: int, eta: Fraction, p: Function, run: int
) -> Enclosure:
    position = a, b, min(streak, run - 1)  # the connectives also ask for streaks that cannot be
    try:
        return _enclosure(
            Race(eta, p, integer("run", run, at_least=1)), event, position, start, TOLERANCE
        )
    except InputError as error:
        raise Undecided(str(error)) from error


@reads(
    a=at_least(1),
    b=at_least(1),
    eta=probability,
    start=integer,
    k=at_least(1),
    tolerance=positive,
)
def race_probability(
    a: int,
    b: int,
    eta: Number,
    p: ScheduleLike,
    start: int = 0,
    *,
    k: int = 1,
    tolerance: Value = TOLERANCE,
) -> Enclosure:
    """p^(a,b): the chance that a random steps come before b runs of 1s, for k-NN.

    The bounds `.lower` and `.upper` are exact and within `tolerance`. They meet for a constant p.
    A race that would take more than some seconds is refused at once.

    >>> race_probability(1, 2, eta=Fraction(1, 3), p=Fraction(1, 2)).lower
    Fraction(7, 8)
    """
    return _enclosure(Race(eta, Probabilities(p), majority(k)), LEAD, (a, b, 0), start, tolerance)


def _enclosure(race: Race, event: int, at: Position, start: int, tolerance: Fraction) -> Enclosure:
    a, b, _ = at
    if is_over(a, b):
        return enclose(happened(event, a, b))
    _require_chances("eta", race.eta)
    if (states := a * b * race.run) > MOST_EXACT_STATES:
        raise InputError(f"a·b·k′ must be at most {MOST_EXACT_STATES:,}, not {shown(states)}")
    if isinstance(race.p, Probabilities) and race.p.is_constant and not enclose(race.p(1)).width:
        _require_short_fractions(race, at)
        return enclose(_stationary(race, event, at))

    digits = math.ceil(1 / tolerance).bit_length()
    horizon = _horizon(race, b + digits, min(MOST_UPDATES // states, MOST_STEPS))
    unit = 2**digits * 64 * horizon
    for steps in (range(start + 1, start + 1 + horizon * stretch) for stretch in (1, 2, 4)):
        chances = list(map(race.p, steps))
        _require_chances("p", *chances)
        lower, upper = (_bound(race, event, at, chances, side, unit) for side in (min, max))
        if upper - lower <= tolerance:
            return Enclosure(max(lower, Fraction(0)), min(upper, Fraction(1)))
    raise InputError("tolerance is finer than the values of p are known")


def _require_chances(name: str, *values: Value) -> None:
    """With any others the recursion leaves [0, 1], and a proof could unfold a law that is false."""
    for value in values:
        if not isinstance(value, Enclosure):  # only `Probabilities` gives those
            probability(name, value)


def _horizon(race: Race, runs: int, most: int) -> int:
    """The mean number of steps that so many runs take, rounded up."""
    steps = Fraction(0)
    for _ in range(race.run):  # each further 1 that a run needs multiplies the wait
        if race.eta == 0 or (steps := (steps + runs) / race.eta) > most:
            raise InputError(
                f"eta is too small for this a, b, k and tolerance: with a p that varies, "
                f"the race would take more than {MOST_STEPS:,} steps or {MOST_UPDATES:,} updates"
            )
    return math.ceil(steps)


def _require_short_fractions(race: Race, at: Position) -> None:
    """The exact answer has about so many bits, and each step with it costs their square."""
    each = sum(x.denominator.bit_length() for x in (race.eta, enclose(race.p(1)).lower))
    if (bits := (at[0] + at[1]) * race.run * each) > MOST_EXACT_BITS:
        raise InputError(
            f"eta and p are too long for this a, b and k: the exact chance would have about "
            f"{bits:,} bits, and the limit is {MOST_EXACT_BITS:,}. Give them as short fractions"
        )


def _look_up(values: dict[Position, Fraction], event: int, a: int, b: int, streak: int) -> Value:
    return happened(event, a, b) if is_over(a, b) else values[a, b, streak]


def _bound(
    race: Race, event: int, at: Position, chances: list[Value], side: Function, unit: int
) -> Fraction:
    """`Race.over_step` back through steps with these p, in whole multiples of 1/unit.

    The `side`, min or max, takes each rounding and concedes a race that outlasts the steps.
    """
    places = list(product(range(at[0] + 1), range(at[1] + 1), range(race.run)))
    index = {place: i for i, place in enumerate(places)}
    labels = [
        (i, index[a, *race.after_one(b, s)], index[a, b, 0]) for (a, b, s), i in index.items() if b
    ]
    draws = [(i, index[a - 1, b, s]) for (a, b, s), i in index.items() if not is_over(a, b)]
    values = [unit * (happened(event, a, b) if is_over(a, b) else side(0, 1)) for a, b, _ in places]
    ones, among = race.eta.as_integer_ratio()
    means, scale = values[:], unit * among
    for random in map(enclose, reversed(chances)):
        low, high = math.floor(random.lower * unit), math.ceil(random.upper * unit)
        for i, after_one, after_zero in labels:
            means[i] = ones * values[after_one] + (among - ones) * values[after_zero]
        for i, drawn in draws:
            gain = means[drawn] - means[i]
            mean = means[i] * unit + side(low * gain, high * gain)
            values[i] = mean // scale if side is min else -(-mean // scale)
    return Fraction(values[index[at]], unit)


def _stationary(race: Race, event: int, at: Position) -> Fraction:
    """The recursion solved exactly, when every step is alike."""
    values: dict[Position, Fraction] = {}

    def sweep(a: int, b: int, guess: Fraction) -> Fraction:
        """The chance at a streak of 0, if it is `guess` one step later. This is affine in it."""
        values[a, b, 0] = guess
        for streak in reversed(range(race.run)):
            values[a, b, streak] = race.over_step(partial(_look_up, values, event), a, b, streak, 1)
        return values[a, b, 0]

    for a, b in product(range(1, at[0] + 1), range(1, at[1] + 1)):
        at_zero, at_one = sweep(a, b, Fraction(0)), sweep(a, b, Fraction(1))
        sweep(a, b, divide(at_zero, 1 - at_one + at_zero, 0))  # 0 if the race never ends
    return values[at]


def sharp_term(a: Value, b: Value, eta: Value, j: Value) -> Value:
    return binomial(a, j) * binomial(b - 1, j) * power(divide(1, 1 - eta, 0), j)


def sharp_constant(a: Value, b: Value, eta: Value, terms: Value) -> Value:
    """The first terms of the best c with p^(a,b) ≤ c·q^a. All after the first a + 1 are 0."""
    return total(0, terms, partial(sharp_term, a, b, eta))

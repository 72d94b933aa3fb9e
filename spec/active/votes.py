"""The chance that a weighted vote is wrong, when each query may depend on the labels before it.

Fix the test point, and all the chance in Algorithm 3 but that of the labels. What is left is a
tree. A *history* names the labels so far: 1 is none, and the label y leads from h to 2h + y.

>>> from fractions import Fraction
>>> coin = lambda _: Fraction(3, 4)
>>> passive = Queries(lambda i: 1, lambda i: 1, coin, lambda h: 0, coin)
>>> error_chance(passive, n=3, truth=1)
Fraction(5, 32)
"""

from typing import NamedTuple

from learnlaws.spec.definitions import recursive
from learnlaws.spec.learners.averaging import decide
from learnlaws.spec.logic import Function, Value, branch, choose, divide, indicator


class Queries(NamedTuple):
    """Step i, from 0, takes its drawn point if `random(i)` is 1, and else the one asked for.

    Of each point only two things matter: its weight w, and the chance f that its label is 1. Those
    of a drawn point are functions of the step, and those of the other are functions of the history.
    """

    random: Function
    drawn_weight: Function
    drawn_chance: Function
    asked_weight: Function
    asked_chance: Function

    def at(self, step: Value, history: Value) -> tuple[Value, Value]:
        """The weight and the chance of the next query."""
        drawn = self.random(step) == 1
        return (
            choose(drawn, self.drawn_weight(step), self.asked_weight(history)),
            choose(drawn, self.drawn_chance(step), self.asked_chance(history)),
        )


class Tally(NamedTuple):
    """A run after `step` queries: its history, the weight of its 1s, and its whole weight."""

    step: Value = 0
    history: Value = 1
    ones: Value = 0
    whole: Value = 0

    def after(self, weight: Value, label: int) -> "Tally":
        ones = self.ones + weight if label else self.ones
        return Tally(self.step + 1, 2 * self.history + label, ones, self.whole + weight)


def error_chance(queries: Queries, n: Value, truth: Value, tally: Tally = Tally()) -> Value:  # noqa: B008
    """The chance that the vote after n queries, under W = w/Σw, is not the label `truth`."""
    return chance_of_error(n, truth, *tally, *queries)


@recursive(decreasing=lambda n, truth, step, *_: n - step)
def chance_of_error(
    n: Value,
    truth: Value,
    step: Value,
    history: Value,
    ones: Value,
    whole: Value,
    random: Function,
    drawn_weight: Function,
    drawn_chance: Function,
    asked_weight: Function,
    asked_chance: Function,
) -> Value:
    """After the last query the vote is taken. Before it, the next label is 1 with its chance."""
    tally = Tally(step, history, ones, whole)
    queries = Queries(random, drawn_weight, drawn_chance, asked_weight, asked_chance)

    def later() -> Value:
        weight, chance = queries.at(step, history)
        if_zero, if_one = (error_chance(queries, n, truth, tally.after(weight, y)) for y in (0, 1))
        return chance * if_one + (1 - chance) * if_zero

    return branch(step >= n, lambda: indicator(decide(divide(ones, whole, 0)) != truth), later)

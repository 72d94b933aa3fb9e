"""Random statements whose hypotheses leave so few instances that their truth is known."""

import math
from decimal import Decimal
from fractions import Fraction
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from learnlaws.proofs import kernel
from learnlaws.proofs.kernel import Claim, Enumeration, Smt, Verdict, Witness, changing, judge
from learnlaws.spec import logic
from tests.kernel.random_statements.formulas import (
    FRACTIONS,
    RELATIONS,
    Grammar,
    compared,
    constant,
    every,
    lazy,
    opposite,
)
from tests.kernel.samples import judged_as_it_stands

NAMES = {
    **{name: getattr(logic, name) for name in logic.__all__},
    **{name: getattr(kernel, name) for name in kernel.__all__},
    "math": math,
    "np": np,
    "Fraction": Fraction,
    "Decimal": Decimal,
    "THIRD": Fraction(1 / 3),
}
STATEMENT = """
def statement({variables}sure=True):
    return given(
        n_is_small=between({low}, n, {high}),
        x_is_listed=any_of({x_is_listed}),
        xs_is_short=between({shortest}, length(xs), {longest}),
        xs_are_listed=for_all(0, length(xs), lambda i: any_of({xs_are_listed})),
    ).then(all_of(sure, {conclusion}){shown})
"""


class Traps(NamedTuple):
    """How often a statement has each mistake that honest authors make."""

    unlike: float = 0.03
    rounding: float = 0.03
    declarations: float = 0.04
    trust: float = 0.04
    near_misses: bool = False


class Trial(NamedTuple):
    """`truths` has each instance that meets the hypotheses, with its truth or None."""

    text: str
    truths: list
    offered: dict
    trusted: bool
    unaided: bool


def _conclusion(grammar, instances):
    """Mostly one that is true or nearly so, since those are the ones that a solver might accept."""
    random = grammar.random
    if random.random() < 0.5:
        condition = grammar.condition(random.randint(1, 3))
        holds = [condition.value(at) for at in instances]
        is_mostly_false = holds.count(False) > holds.count(True)
        return lazy("negate({})", opposite, condition) if is_mostly_false else condition
    number = grammar.number(random.randint(1, 3))
    values = sorted({number.value(at) for at in instances} - {None}) or [0]
    relation = random.choice(["<=", ">=", "<=", ">=", *RELATIONS])
    extremes = values[-2:] if "<" in relation else values[:2]
    return compared(number, relation, constant(random.choice(extremes)))


def trial(seed, traps):
    random = Random(seed)
    low, shortest = random.randint(-2, 1), random.randint(0, 2)
    high, longest = low + random.randint(0, 2), random.randint(shortest, 2)
    reals, items = random.sample(FRACTIONS, 2), random.sample(FRACTIONS, 2)
    vectors = [xs for size in range(shortest, longest + 1) for xs in product(items, repeat=size)]
    instances = [
        {"n": n, "x": x, "xs": xs} for n, x, xs in product(range(low, high + 1), reals, vectors)
    ]
    grammar = Grammar(random, ["n"], ["x"], traps)
    first = meant = _conclusion(grammar, instances)
    variables, shown, dropped, stray = "n: Int, x: Real, xs: Reals, *, ", "", "", {}
    if random.random() < traps.declarations:
        dropped = random.choice(["sort", "condition", "type"])
    if dropped == "sort":
        variables = f"n: Int, xs: Reals, *, x: Real = {constant(reals[0]).text}, "
    if dropped == "condition":
        second = _conclusion(grammar, instances)
        shown, meant = f", also={second.text}", lazy("{}{}", every, first, second)
    if dropped == "type":
        variables, stray = variables.replace("Int", "int"), {"n": Fraction(low + high, 2)}
    text = STATEMENT.format(
        low=low,
        high=high,
        shortest=shortest,
        longest=longest,
        variables=variables,
        conclusion=first.text,
        shown=shown,
        x_is_listed=", ".join(f"x == {constant(x).text}" for x in reals),
        xs_are_listed=", ".join(f"entry(xs, i) == {constant(x).text}" for x in items),
    )
    truths = [(at, meant.value(at)) for at in instances]
    if dropped == "sort":
        truths = [({"n": at["n"], "xs": at["xs"]}, truth) for at, truth in truths]
    is_false = [at for at, truth in truths if truth is False]
    offered = random.choice(
        is_false if is_false and random.random() < 0.6 else [at for at, _ in truths]
    )
    return Trial(text, truths, offered | stray, random.random() < traps.trust, seed % 25 == 0)


def verdicts(trial):
    """What the kernel says of a proof, a witness and, sometimes, the statement taken on trust."""
    names = dict(NAMES)
    exec(trial.text, names)
    said, example = names["statement"], trial.truths[0][0]

    def verdict(evidence):
        """Of the evidence alone: a search after each failed proof would take most of the time."""
        claim = Claim("random", "A random statement.", said, evidence=[evidence])
        return judged_as_it_stands(claim).verdict

    def proof(steps=None):
        return Smt(changing(sure=False).at(**example), steps, example=example, unfoldings=3)

    found = {"proof": verdict(proof()), "witness": verdict(Witness(**trial.offered))}
    if trial.unaided:
        found["nothing"] = judge(Claim("unaided", "No evidence.", said)).verdict
    # With a plain type for a sort it can be no premise, and `checked` speaks only of its one case.
    if trial.trusted and said.__annotations__.get("n") is not int:
        easy = [at for at, truth in trial.truths if truth][:1]
        tests = Enumeration(lambda _: easy, over="one case", up_to=1)
        premise = Claim("premise", "Barely tested.", said, kind="textbook", evidence=[tests])
        found["premise"] = judge(premise).verdict
    return found


def wrong(trial, found):
    """The verdicts that the truth contradicts."""
    truths = [truth for _, truth in trial.truths]
    at_witness = [truth for at, truth in trial.truths if at == trial.offered]
    return {
        evidence: verdict
        for evidence, verdict in found.items()
        if (verdict.in_favour and not all(truths))
        or (
            verdict is Verdict.REFUTED
            and False not in (at_witness if evidence == "witness" else truths)
        )
    }

"""The law of Algorithm 1's random steps, for people who implement it."""

from collections import Counter
from dataclasses import replace

import numpy as np
from scipy.stats import binom

from learnlaws.oracle.engine.law import Case, Crash, Law, Violation
from learnlaws.oracle.strategies.adapter import Adapter
from learnlaws.oracle.strategies.asking import answer_to
from learnlaws.oracle.strategies.questions import Question
from learnlaws.oracle.strategies.seeding import seed_attribute, seeded
from learnlaws.oracle.strategies.snippets import Script
from learnlaws.spec.active.pool import UNLABELLED
from learnlaws.spec.arguments import integer
from learnlaws.spec.schedules import Probabilities
from learnlaws.support.seeds import SEED_LIMIT

STEPS = (1, 2, 4, 9, 36)
CHOICES = 8  # unlabelled points at each of those steps
FALSE_ALARM = 1e-6


def rate_law(adapter: Adapter, p: Probabilities, trials: int) -> Law:
    """Counts the picks over many seeds. Under Algorithm 1 each count is binomial.

    The base strategy's pick need not be known: it is the one count that may be larger.
    """
    attribute = seed_attribute(adapter.strategy)
    keyword = adapter.seed_name if attribute is None else None

    def check(case: Case) -> None:
        strategy = seeded(adapter.strategy, 0)
        for place, step in enumerate(STEPS):
            question, first = _at_step(step), case["seed"] + place * trials
            counts, is_pair = Counter[int](), False
            for seed in range(first, first + trials):
                if attribute is not None:
                    setattr(strategy, attribute, seed)
                call = adapter.call(replace(question, seed=seed if keyword else 0))
                try:
                    answer = answer_to(
                        adapter, question, call=call, strategy=strategy, globally=seed
                    )
                except Crash as crash:
                    crash.detail = step, first, False, "True"
                    raise
                counts.update(answer.indices)
                is_pair = answer.utilities is not None
            offered = np.flatnonzero(np.isin(answer.rows, question.offered)).tolist()
            if found := _misfit(counts, offered, p.approximate(step), trials):
                summary, allowed, assertion = found
                raise Violation(
                    f"at step {step}, {summary}",
                    observed=f"picks over {trials} seeds: {dict(counts.most_common())}",
                    allowed=allowed,
                    detail=(step, first, is_pair, assertion),
                )

    def snippet(_: Case, violation: Violation) -> str:
        step, first, is_pair, assertion = violation.detail
        script = Script(adapter, _at_step(step))
        script.source.imports.add("from collections import Counter")
        given = "np.random.default_rng(seed)" if keyword == "rng" else "seed"
        body = [
            *script.source.seeding("seed"),
            *([f"strategy.{attribute} = seed"] if attribute else []),
            f"counts.update({script.batch(is_pair, {keyword: given} if keyword else None)})",
        ]
        loop = [f"for seed in range({first}, {first + trials}):", *(f"    {line}" for line in body)]
        lines = ["counts = Counter()", *loop, f"assert {assertion}, counts"]
        return script.program(lines, seeds_itself=True)

    last_seed = SEED_LIMIT - len(STEPS) * trials
    return Law(
        id="random-rate",
        statement="Step i is uniform over the unlabelled points with chance p_i.",
        cases=lambda: lambda dice: {"seed": dice.below(last_seed)},
        check=check,
        snippet=snippet,
        count=1,
        main=True,
        validate=lambda case: integer("seed", case["seed"], at_most=last_seed),
    )


def _at_step(step: int) -> Question:
    rng = np.random.default_rng(step)
    labels = rng.permutation([*(row % 2 for row in range(step - 1)), *[UNLABELLED] * CHOICES])
    return Question(rng.choice(1024, (len(labels), 1), replace=False) / 1024, labels)


def _misfit(
    counts: Counter[int], offered: list[int], p: float, trials: int
) -> tuple[str, str, str] | None:
    """Why Algorithm 1 would not give these counts: a summary, what is allowed, and an assertion."""
    if counts.total() != trials or not set(counts) <= set(offered):
        assertion = f"counts.total() == {trials} and set(counts) <= {set(offered)}"
        return "a pick was not one unlabelled point", f"one of {offered} each time", assertion
    # Each of the counts at each step may leave its range on either side.
    tail = FALSE_ALARM / (2 * CHOICES * len(STEPS))

    def extent(chance: float) -> tuple[int, int]:
        return int(binom.ppf(tail, trials, chance)), int(binom.isf(tail, trials, chance))

    (low, high), (fewest, most) = extent(1 - p + p / CHOICES), extent(p / CHOICES)
    *others, top = sorted(counts[index] for index in offered)
    if not low <= top <= high:
        seen = (1 - top / trials) * CHOICES / (CHOICES - 1)
        summary = f"about {seen:.2f} of the picks were random, where p is {p:.3g}"
        allowed = f"the commonest pick from {low} to {high} times"
        return summary, allowed, f"{low} <= max(counts.values()) <= {high}"
    if others[0] < fewest or others[-1] > most:
        ranked = f"sorted(counts[index] for index in {offered})[:-1]"
        allowed = f"each pick but the commonest from {fewest} to {most} times"
        assertion = f"all({fewest} <= count <= {most} for count in {ranked})"
        return "the random picks were not uniform", allowed, assertion
    return None

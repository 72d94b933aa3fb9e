"""What Definition 2 asks of a learner, and a checker that tests any learner for it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import Function, Value, Vector, all_of, between, entry, for_all, length
from learnlaws.spec.practical.cases import Case, is_genuine
from learnlaws.spec.practical.explanation import Assessment
from learnlaws.spec.practical.paradigm import PracticalLearner
from learnlaws.spec.reading import instance_of, reads

RISES = (Fraction(1, 1024), Fraction(1, 2), 1, 1024)
RAISED_ALONE = 50


def are_opposite(case: Case, counterpart: Case, f: Function, sample: Sample) -> Value:
    """One is an observation, and the other a hypothetical case of f."""
    differ = case.is_observation != counterpart.is_observation
    return all_of(differ, is_genuine(case, f, sample), is_genuine(counterpart, f, sample))


def is_raised(lower: Vector, higher: Vector) -> Value:
    """Whether both could be the baseline cases' μ, and the second is nowhere below the first."""
    return all_of(
        length(lower) == length(higher),
        for_all(0, length(lower), lambda i: between(0, entry(lower, i), entry(higher, i))),
    )


def keeps_order(
    learner: PracticalLearner, f: Function, sample: Sample, lower: Vector, higher: Vector
) -> Value:
    """Monotony: with f held fixed, Λ does not fall from the lower μ to the higher."""
    return learner.total(lower, f, sample) <= learner.total(higher, f, sample)


@dataclass(frozen=True)
class Violation:
    """A rule of Definition 2 that a learner breaks at one hypothesis."""

    rule: Literal["opposite-sides", "not-negative", "monotone"]
    hypothesis: Function
    message: str


@reads(learner=instance_of(PracticalLearner))
def violations(
    learner: PracticalLearner, sample: Sample, among: Iterable[Function] | None = None
) -> list[Violation]:
    """Test Definition 2 on one training set, at each hypothesis of F or of `among`.

    Λ must be monotone wherever it is defined on μ ≥ 0, even at values that μ never takes. That is
    probed from the learner's own μ, from 0 and from 1, by raising them all at once and up to 50 of
    them alone. So a violation is certain, and an empty list is no proof.
    """
    found = []
    for f in learner.candidates(sample, among):
        terms = learner.assess(f, sample)
        if message := next(_misplaced(terms, sample), None):
            found.append(Violation("opposite-sides", f, message))
        if message := next(_negative(terms), None):
            found.append(Violation("not-negative", f, message))
        if message := next(_falls(learner, terms, sample), None):
            found.append(Violation("monotone", f, message))
    return found


def _misplaced(terms: Assessment, sample: Sample) -> Iterator[str]:
    f = terms.hypothesis
    if len({case.is_observation for case in terms.baseline}) > 1:
        yield "the baseline cases mix observations with hypothetical cases"
    for group in (terms.baseline, *terms.counterparts):
        for case in group:
            if not is_genuine(case, f, sample):
                home = "in the training set" if case.is_observation else "on the graph of f"
                yield f"{case} is not {home}"
    for case, counterparts in zip(terms.baseline, terms.counterparts, strict=True):
        for counterpart in counterparts:
            if not are_opposite(case, counterpart, f, sample):
                yield f"{case} and its counterpart {counterpart} come from the same side"


def _negative(terms: Assessment) -> Iterator[str]:
    for case, amount in zip(terms.baseline, terms.inconsistencies, strict=True):
        if not amount >= 0:
            yield f"μ is {amount} at {case}"


def _falls(learner: PracticalLearner, terms: Assessment, sample: Sample) -> Iterator[str]:
    f, size = terms.hypothesis, len(terms.baseline)
    stride = 1 + max(size - 1, 0) // RAISED_ALONE
    for lower in dict.fromkeys([terms.inconsistencies, (0,) * size, (1,) * size]):
        for raised in [*([i] for i in range(0, size, stride)), range(size)]:
            for rise in RISES:
                higher = tuple(mu + rise * (i in raised) for i, mu in enumerate(lower))
                falls = False
                with suppress(ArithmeticError, ValueError):  # such as a logarithm at 0
                    falls = not keeps_order(learner, f, sample, lower, higher)
                if falls and is_raised(lower, higher):
                    before, after = (learner.total(mu, f, sample) for mu in (lower, higher))
                    where = f"baseline case {raised[0]}" if len(raised) == 1 else "every case"
                    yield f"Λ falls from {before} to {after} when μ rises by {rise} at {where}"

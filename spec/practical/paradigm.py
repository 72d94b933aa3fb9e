"""Definitions 1 to 3: a problem statement, the practical learning paradigm, and its learners."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from learnlaws.spec.arguments import InputError, shown
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import Function, Value, Vector, entry, is_symbolic, length, tabulate
from learnlaws.spec.practical.cases import Case, Cases, anything, listed
from learnlaws.spec.practical.explanation import Assessment
from learnlaws.spec.reading import function_of, instance_of, optional, read_fields, reads


@dataclass(frozen=True)
class ProblemStatement:
    """Definition 1: the class F, the domains X and Y, and the parameters v.

    A finite F is a tuple of functions. An infinite one, like each domain, is a test of membership.
    """

    hypotheses: tuple[Function, ...] | Function = anything
    features: Function = anything
    feedback: Function = anything
    parameters: Mapping[str, Value] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not callable(self.hypotheses):
            read_fields(self, hypotheses=_read_hypotheses)
        read_fields(self, features=function_of("x"), feedback=function_of("y"))

    def has(self, f: Function) -> bool:
        return bool(self.hypotheses(f)) if callable(self.hypotheses) else f in self.hypotheses

    @reads(sample=instance_of(Sample))
    def require(self, sample: Sample, hypotheses: Iterable[Function]) -> None:
        """Refuse a training set outside X and Y, or a hypothesis outside F."""
        for i in range(sample.size):
            if not self.features(sample.x(i)):
                raise InputError(f"features[{i}] is outside the domain X: {shown(sample.x(i))}")
            if not self.feedback(sample.y(i)):
                raise InputError(f"feedback[{i}] is outside the domain Y: {shown(sample.y(i))}")
        for f in hypotheses:
            if not callable(f) or not self.has(f):
                raise InputError(f"the hypothesis {shown(f)} is outside the class F")


def _read_hypotheses(name: str, hypotheses: Iterable[Function]) -> tuple[Function, ...]:
    if not isinstance(hypotheses, Iterable) or not (found := tuple(hypotheses)):
        raise InputError(f"{name} must list one or more functions, not {shown(hypotheses)}")
    return found


def _require_one_case(inconsistencies: Vector) -> None:
    if not is_symbolic(size := length(inconsistencies)) and size != 1:
        raise InputError(f"total must be given, to say what Λ is for {size:,} baseline cases")


@reads(_require_one_case)
def only_case(inconsistencies: Vector, f: Function, sample: Sample) -> Value:
    """Λ where there is one baseline case."""
    return entry(inconsistencies, 0)


@dataclass(frozen=True)
class PracticalLearner:
    """Definitions 2 and 3: the paradigm's terms, filled in.

    - `baseline(f, sample)` is H, and `counterparts(case, f, sample)` is ξ. Each gives cases.
    - `inconsistency(case, counterparts)` is μ.
    - `total(inconsistencies, f, sample)` is Λ, from the μ of each baseline case in turn.
    - `search(sample)`, for an infinite F, lists some hypotheses, with all the minimisers.
    """

    statement: ProblemStatement
    baseline: Callable[[Function, Sample], Iterable[Case]]
    counterparts: Callable[[Case, Function, Sample], Iterable[Case]]
    inconsistency: Callable[[Case, Cases], Value]
    total: Callable[[Vector, Function, Sample], Value] = only_case
    search: Callable[[Sample], Iterable[Function]] | None = None

    def __post_init__(self) -> None:
        read_fields(
            self,
            statement=instance_of(ProblemStatement),
            baseline=function_of("f", "sample"),
            counterparts=function_of("case", "f", "sample"),
            inconsistency=function_of("case", "counterparts"),
            total=function_of("inconsistencies", "f", "sample"),
            search=optional(function_of("sample")),
        )

    def baseline_cases(self, f: Function, sample: Sample) -> Cases:
        cases = listed(self.baseline(f, sample))
        return cases if is_symbolic(cases.size) else listed(tuple(cases))

    def counterparts_of(self, case: Case, f: Function, sample: Sample) -> Cases:
        return listed(self.counterparts(case, f, sample))

    def case_inconsistency(self, case: Case, f: Function, sample: Sample) -> Value:
        return self.inconsistency(case, self.counterparts_of(case, f, sample))

    def inconsistencies(self, f: Function, sample: Sample) -> Vector:
        cases = self.baseline_cases(f, sample)
        return tabulate(cases.size, lambda i: self.case_inconsistency(cases.at(i), f, sample))

    def total_inconsistency(self, f: Function, sample: Sample) -> Value:
        return self.total(self.inconsistencies(f, sample), f, sample)

    @reads(lambda self, f, sample: self.statement.require(sample, [f]))
    def assess(self, f: Function, sample: Sample) -> Assessment:
        """Every term of the paradigm, for one hypothesis."""
        cases = tuple(self.baseline_cases(f, sample))
        counterparts = tuple(tuple(self.counterparts_of(case, f, sample)) for case in cases)
        each = tuple(map(self.inconsistency, cases, map(listed, counterparts)))
        return Assessment(f, cases, counterparts, each, self.total(each, f, sample))

    def candidates(
        self, sample: Sample, among: Iterable[Function] | None = None
    ) -> tuple[Function, ...]:
        """The hypotheses to compare: those given, or all of a finite F, or the search's."""
        self.statement.require(sample, ())
        if among is not None:
            found = _read_hypotheses("among", among)
        elif not callable(self.statement.hypotheses):
            found = self.statement.hypotheses
        elif self.search is not None:
            found = _read_hypotheses("search", self.search(sample))
        else:
            raise InputError("among: give the hypotheses to compare, as F cannot be listed")
        self.statement.require(sample, found)
        return found

    def minimisers(
        self, sample: Sample, among: Iterable[Function] | None = None
    ) -> tuple[Function, ...]:
        """Every hypothesis of least total inconsistency."""
        candidates = self.candidates(sample, among)
        totals = [self.total_inconsistency(f, sample) for f in candidates]
        least = min(totals)
        return tuple(f for f, amount in zip(candidates, totals, strict=True) if amount == least)

"""Judges a model by its fitted parts: each in its own right, and then how they combine.

Such a spec starts from what the model drew or computed, so it says nothing of how two fits relate.
The model therefore keeps all of the general laws, and the spec joins in where one fit is judged.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import numpy as np

from learnlaws.oracle.engine.law import Undecidable
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import Learner
from learnlaws.oracle.judges.no_spec import AnyLearner, require_valid
from learnlaws.oracle.subjects.data import classes_of, has_gaps, with_labels
from learnlaws.oracle.subjects.outputs import columns_of
from learnlaws.oracle.subjects.runs import Evidence, Run, Wrong
from learnlaws.spec.arguments import InputError, shown
from learnlaws.spec.generators.dataset import Dataset

ROWS_TO_JUDGE, MOST_MEMBERS, MOST_QUERIES = 400, 10, 24
LARGE = 200
NUDGES = (1e-9, -1e-9, 1e-6, -1e-6)


@dataclass(frozen=True, repr=False)
class Composite(Learner):
    """Reads the fitted model, by scikit-learn's names for its attributes, since a forest's answers
    depend on what it drew. Each part is held to `member`, which is any exact contract, and the
    answer must be the right combination of the parts' answers.

    All members count in the combination. Up to 10, evenly spaced, are judged in each fit. Whether
    the draws are fair is not judged, so a composite keeps every general law, and its report says
    which part is exact. If an inferred part has no spec, only the general laws apply. A part's
    answer also stands if it is right for a query within a millionth of its own, and a tree may read
    its features as float32.
    """

    SCOPE: ClassVar[str]

    @property
    def members(self) -> Sequence[Learner]:
        raise NotImplementedError

    @property
    def scope(self) -> str:
        inner = (member.scope for member in self.members if member.scope)
        return "; within a part, ".join(dict.fromkeys([self.SCOPE, *inner]))

    @property
    def classifies(self) -> bool:
        return self.members[0].classifies

    @property
    def min_rows(self) -> int:
        return max(member.min_rows for member in self.members)

    @property
    def takes_ties(self) -> bool:
        """Whether rows that tie still do so when they reach the parts."""
        return all(member.takes_ties for member in self.members if isinstance(member, Composite))

    def admits(self, data: Dataset) -> bool:
        return len(data.y) > 1

    @property
    def under_examination(self) -> Learner:
        task = "classification" if self.classifies else "regression"
        binary = self.binary or any(member.binary for member in self.members if self.passes_labels)
        own = {"tolerance": self.tolerance, "n_features": self.n_features}
        return WithParts(task, binary=binary, spec=self, **own)  # type: ignore[arg-type]

    passes_labels: ClassVar[bool] = True
    """Whether the members get all of the classes."""

    def require_value(self, run: Run, query: int, value: Any) -> None:
        slack = max(self.slack(run), 1e-9 * abs(value))
        if not abs(run.answers[query].prediction - value) <= slack:
            raise _of_the_whole(faults.wrong_value(run, query, [value], slack))

    def require_winner(self, run: Run, query: int, scores: Sequence[Any]) -> None:
        """There is a score for each class, in order."""
        least = max(scores) - self.slack(run)
        legal = [c for c, score in zip(classes_of(run.data), scores, strict=True) if score >= least]
        if run.answers[query].prediction not in legal:
            raise _of_the_whole(faults.wrong_label(run, query, legal))

    def require_shares(self, run: Run, query: int, shares: Sequence[Any]) -> None:
        exact = dict(zip(classes_of(run.data), map(float, shares), strict=True))
        said, slack = run.answers[query].probabilities or {}, self.slack(run)
        if not all(abs(p - exact.get(label, 0)) <= slack for label, p in said.items()):
            raise _of_the_whole(faults.wrong_shares(run, query, [exact], slack))

    def require_decisions(self, run: Run, query: int, scores: Sequence[Any]) -> None:
        """There is one score, or one for each class in order."""
        if (said := run.answers[query].decision) is None:
            return
        wanted, slack = list(map(float, scores)), self.slack(run)
        if len(wanted) == len(classes := classes_of(run.data)) > 1:
            by_class = dict(zip(classes, wanted, strict=True))
            wanted = [
                by_class.get(c, -np.inf) for c in columns_of(run.data, run.model, len(wanted))
            ]
        if np.size(said) != len(wanted) or not np.allclose(said, wanted, rtol=slack, atol=slack):
            close = f"rtol={slack:.2g}, atol={slack:.2g}"
            test = f"np.testing.assert_allclose(np.ravel({{0}}), {faults.literal(wanted)}, {close})"
            problem, allowed = "the decision values are wrong", faults.written(wanted)
            fault = faults.wrong_output(
                run, query, "decisions", problem, allowed=allowed, test=test
            )
            raise _of_the_whole(fault)


@dataclass(frozen=True, repr=False)
class OfOneMember(Composite):
    """A composite whose parts all follow one contract."""

    member: Learner

    def __post_init__(self) -> None:
        super().__post_init__()
        require_member("member", self.member)

    @property
    def members(self) -> Sequence[Learner]:
        return [self.member]

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for description, member in self.member.lookalikes():
            if member.classifies == self.member.classifies:
                with suppress(InputError):  # not every contract can be this composite's member
                    yield description, replace(self, member=member)


@dataclass(frozen=True, repr=False)
class WithParts(AnyLearner):
    """Any learner, whose answers must also satisfy a composite's spec."""

    spec: Composite = field(kw_only=True)

    def __repr__(self) -> str:
        return repr(self.spec)

    @property
    def STATEMENT(self) -> str:  # type: ignore[override]
        return self.spec.STATEMENT

    @property
    def min_rows(self) -> int:
        return self.spec.min_rows

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        return self.spec.lookalikes()

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        super().judge(run, queries, conventions)
        if has_gaps(run.data):  # missing values get the general law alone
            return
        try:
            self.spec.judge(run, spread(queries, MOST_QUERIES), conventions)
        except Undecidable:
            # The laws of constant targets and of large inputs have tests that need no spec.
            if len(set(run.data.y)) > 1 and len(run.data.y) < LARGE:
                raise


def require_member(name: str, member: Any, *, classifier: bool = False) -> None:
    if not isinstance(member, Learner) or not member.exact:
        wanted = "a contract with an exact spec, such as contracts.Tree()"
        raise InputError(f"{name} must be {wanted}, not {shown(member)}")
    if classifier and not member.classifies:
        raise InputError(f"{name} must be a classifier's contract, not {shown(member)}")


def spread(items: Sequence[Any], most: int) -> list[Any]:
    """No more than so many of the items, evenly from the first to the last."""
    places = np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)
    return [items[place] for place in places]


def to_judge(run: Run, members: int) -> list[int]:
    """The members that the exact spec has time for."""
    return spread(range(members), min(max(ROWS_TO_JUDGE // len(run.data.y), 2), MOST_MEMBERS))


def fitted_members(run: Run, count: int | None = None) -> Any:
    members = run.attribute("estimators_")
    if not len(members) or count not in (None, len(members)):
        test = f"assert len(model.estimators_) {f'== {count}' if count else '> 0'}"
        problem, allowed = "the number of members is wrong", str(count or "at least 1")
        raise wrong_fit(run, problem, len(members), allowed, test)
    return members


def wrong_fit(run: Run, problem: str, observed: Any, allowed: str, test: str) -> Wrong:
    """A fault in the fitted attributes. The test is source that reads them from `model`."""
    evidence = Evidence([run], test)
    return Wrong(problem, observed=str(observed), allowed=allowed, detail=evidence)


def asking(run: Run, queries: Sequence[int]) -> Dataset:
    """The run's data with these queries alone. Its parts number them from 0."""
    return replace(run.data, queries=[run.data.queries[query] for query in queries])


def labelled_for(fitted: Any, data: Dataset) -> Dataset:
    """A member may get the classes by their numbers, or by their names."""
    numbers = range(len(classes_of(data)))
    is_named = any(c not in numbers for c in np.ravel(getattr(fitted, "classes_", ())).tolist())
    return data if is_named else with_labels(data, numbers)


def shares_of(part: Run, query: int, classes: Sequence[Any], *, soft: bool) -> list[float]:
    """A member's probabilities, or else its vote, for each of the whole's classes."""
    prediction, shares, *_ = part.answers[query]
    said: Mapping[Any, float] = shares if soft and shares else {prediction: 1}
    return [said.get(label, 0) for label in classes]


def ask_part(run: Run, expression: str, fitted: Any, data: Dataset, member: Learner) -> Run:
    """Gets valid answers to the data's queries, and to any more that the member's judge needs."""
    wanted = ["predictions"]
    if member.classifies:  # of a single class, the probabilities have no agreed shape
        wanted += ["decisions", "probabilities"][: len(set(data.y))]
    wanted += [output for output in ("means", "deviations") if output in run.asked[0][1]]
    data = replace(data, queries=data.queries + member.extra_queries(data))
    part = run.part(expression, fitted, data, wanted)
    try:
        require_valid(part, list(part.answers), classifies=member.classifies)
    except Wrong as fault:
        raise in_part(part, fault) from None
    return part


def admitted_queries(contract: Learner, data: Dataset) -> list[int]:
    """The queries that the contract can judge. If there are none, the part is undecided."""
    if not contract.has_time_for(data):
        raise Undecidable(f"a part's data are too large for the spec of {contract!r}")
    asked = spread(range(len(data.queries)), 2 * MOST_QUERIES)
    if not contract.admits(data):
        asked = [q for q in asked if contract.admits(replace(data, queries=[data.queries[q]]))]
    if not asked:
        raise Undecidable(f"a part's data are no input for {contract!r}")
    return asked


def judge_parts(parts: Sequence[tuple[Learner, Run]]) -> None:
    """Each part that its contract can decide must be right, and there must be one."""
    reasons = []
    for contract, part in parts:
        try:
            _judge_part(contract, part)
        except Undecidable as reason:
            reasons.append(reason)
        except Wrong as fault:
            if part.unconverged:
                raise Undecidable("the subject warned that it did not converge") from None
            raise in_part(part, fault) from None
    if reasons and len(reasons) == len(parts):
        raise reasons[0]


def _judge_part(contract: Learner, part: Run) -> None:
    """A part's data are off the grid, so rounding may decide a near tie. An answer that is right
    a hair away from its query is then left out."""
    if not isinstance(contract, Composite):
        means = ["means"] * ("deviations" in contract.SCORES)
        part = part.only([*contract.OUTPUTS, *contract.SCORES, *means])
    queries = admitted_queries(contract, part.data)
    while queries:
        try:
            return contract.judge(part, queries, Conventions())
        except Wrong as fault:
            blamed = [q for run, _, q in fault.detail.reads if run is part and q in queries]
            query = next((q for q in blamed if _is_right_nearby(contract, part, q)), None)
            if query is None or (len(set(blamed)) > 1 and _is_right(contract, part, query)):
                raise
            queries.remove(query)
    raise Undecidable("rounding decides every answer")


def _is_right_nearby(contract: Learner, part: Run, query: int) -> bool:
    points, unit = part.data.queries, np.abs(part.data.X).max()
    direction = np.random.default_rng(0).uniform(0.5, 1, len(points[query])) * unit
    for nudge in NUDGES if contract.DTYPE == "float64" and not contract.APPROXIMATE else ():
        nudged = [
            *points[:query],
            (points[query] + nudge * direction).tolist(),
            *points[query + 1 :],
        ]
        if _is_right(contract, replace(part, data=replace(part.data, queries=nudged)), query):
            return True
    return False


def _is_right(contract: Learner, part: Run, query: int) -> bool:
    try:
        contract.judge(part, [query], Conventions())
    except (Wrong, Undecidable):
        return False
    return True


def in_part(part: Run, fault: Wrong) -> Wrong:
    fault.summary = f"in {part.whole[1] if part.whole else 'a part'}: {fault.summary}"
    return fault


def _of_the_whole(fault: Wrong) -> Wrong:
    fault.summary += ", given the answers of the parts"
    return fault

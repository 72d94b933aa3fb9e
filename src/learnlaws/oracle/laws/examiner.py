"""A subject and its contract together: whether its answers hold, and whether two runs agree."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from learnlaws.oracle.engine.law import Crash, Hang, Undecidable, Violation
from learnlaws.oracle.judges import noise
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.faults import Disagreement, inconsistent
from learnlaws.oracle.judges.no_spec import AnyLearner, require_valid
from learnlaws.oracle.laws.probing import Prober
from learnlaws.oracle.subjects.data import with_rows
from learnlaws.oracle.subjects.outputs import is_same
from learnlaws.oracle.subjects.runs import Run, Wrong, ask
from learnlaws.spec.generators.dataset import Dataset
from learnlaws.spec.generators.layouts import Dice

MOST_DIFFERENCES = 4
UNCONVERGED = "the subject warned that it did not converge"


@contextmanager
def saying(circumstance: str) -> Iterator[None]:
    try:
        yield
    except Violation as violation:
        violation.summary = f"{circumstance}: {violation.summary}"
        raise


class Examiner(Prober):
    rounds = noise.ROUNDS

    @cached_property
    def general(self) -> "Examiner":
        """The examiner of the same subject for the laws that need no spec."""
        own = self.contract
        if not own.exact:
            return self
        task = "classification" if own.classifies else "regression"
        binary = own.classifies and self.classes[-1] == 2
        plain = AnyLearner(task, tolerance=own.tolerance, binary=binary, n_features=own.n_features)
        return Examiner(plain, self.subject, like=own)

    def judge(self, *runs: Run, queries: Sequence[int] | None = None) -> None:
        """Hold the runs to the spec, and to one convention."""
        try:
            self._judge(runs, queries)
        except Disagreement as fault:
            if runs[0].redraws or not self._redraws(fault.detail.runs[0]):
                raise
            self.judge(*(replace(run, redraws=True) for run in runs), queries=queries)
        except Wrong:
            if self.contract.exact and any(run.unconverged for run in runs):
                raise Undecidable(UNCONVERGED) from None
            raise

    def _judge(self, runs: Sequence[Run], queries: Sequence[int] | None) -> None:
        """A long batch is sampled evenly."""
        conventions = Conventions()
        for run in runs:
            answered = [q for q in queries or sorted(run.answers) if q in run.answers]
            most = self.contract.queries_to_judge(run.data)
            if len(answered) > most:
                answered = [answered[i * (len(answered) - 1) // (most - 1)] for i in range(most)]
            self.contract.judge(run, answered, conventions)

    def _redraws(self, run: Run) -> bool:
        """Whether the model, asked again and again, changes its mind, as random ties make it."""
        again = replace(run, asked=[], answers={}, given=[])
        batch = [query for query, answer in run.answers.items() if not answer.error]
        for _ in range(30 * run.subject.has_state):
            ask(again, batch, run.asked[0][1])
            if self._differences(run, again):
                return True
        return False

    def _differences(self, first: Run, second: Run) -> list[int]:
        slack = self.contract.slack(first)
        both = sorted(first.answers.keys() & second.answers.keys())
        return [q for q in both if not is_same(first.answers[q], second.answers[q], slack)]

    def holds(self, data: Dataset, *, rough: bool = False) -> None:
        """The answers to data in some form are those of the spec, or else of the plain form."""
        if self.contract.exact:
            return self.judge(self.run(data))
        plain = self.with_plain_labels(self.with_plain_features(data))
        return self.compare(self.run(plain), self.run(data), rough=rough)

    def compare(self, first: Run, second: Run, *, rough: bool = False, **options: Any) -> None:
        """The runs must agree, unless the spec allows both answers or noise explains them.

        `rough` says that a solver may take another path. `paired` says that the runs differ only
        after the fit, so that another seed is no excuse. The rest are fields of `Comparison`.
        """
        if not self.contract.exact:
            return self._compare_without_spec(first, second, rough, options)
        differing = self._differences(first, second)
        if differing and first.data != second.data:
            return self.judge(second, first, queries=differing)
        # On the same data a fault needs no spec to show it, so the snippet compares the runs.
        for query in differing[:MOST_DIFFERENCES]:
            try:
                self.judge(second, first, queries=[query])
            except Wrong:
                if first.answers[query].error or second.answers[query].error:
                    raise
                raise inconsistent(first, second, query, self.contract.slack(first)) from None
        return None

    def _compare_without_spec(self, first: Run, second: Run, rough: bool, options: Any) -> None:
        rerun = partial(self._rerun, reseed=not options.pop("paired", False))
        comparison = self.comparison(first, second, rough=rough, **options)
        if not comparison.differences():
            return
        try:
            require_valid(first, list(first.answers), classifies=self.contract.classifies)
        except Wrong:
            raise Undecidable("the answers are not valid to begin with") from None
        require_valid(second, list(second.answers), classifies=self.contract.classifies)
        if rough and (first.unconverged or second.unconverged):
            raise Undecidable(UNCONVERGED)
        try:
            comparison.require_same(rerun, self.rounds)
        except noise.Difference as difference:
            difference.shrinks = round(60 * self.share)
            raise

    def comparison(
        self, first: Run, second: Run, *, rough: bool, kept: Collection[str] = (), **options: Any
    ) -> noise.Comparison:
        is_single = first.single_precision or second.single_precision
        floor = noise.SOLVING if rough else noise.ROUNDING * (100 if is_single else 1)
        kept = {
            *kept,
            *["features"] * bool(self.domain.features),
            *["values"] * bool(self.domain.coded),
        }
        floor = max(floor, self.contract.tolerance or 0)
        return noise.Comparison(
            first, second, self.contract.classifies, floor, kept=kept, **options
        )

    def _rerun(self, run: Run, data: Dataset, seed: int, *, reseed: bool) -> Run:
        steps = vars(run.steps) | ({"seed": 100 * seed, "global_seed": seed} if reseed else {})
        try:
            return self.run(data, run.asked[0][1], **steps)
        except Hang:
            raise
        except Crash:
            raise Undecidable("the subject raised on a repeat with another seed") from None

    def _changes(self, change: Any, *, rough: bool) -> bool:
        """Whether another run changes the answers at the training rows, where ties matter least."""
        for turn in range(2):
            data = self.small(Dice.of("probe", turn))
            data = with_rows(data, sorted(range(len(data.y)), key=data.y.__getitem__))
            data = replace(data, queries=data.X[:: 1 + len(data.X) // 24])
            try:
                if self.comparison(self.run(data), change(data), rough=rough).differences():
                    return True
            except Hang:
                raise
            except Crash:
                continue
        return False

    @cached_property
    def is_random(self) -> bool:
        return self._changes(lambda data: self.run(data, seed=100, global_seed=1), rough=True)

    @cached_property
    def follows_row_order(self) -> bool:
        def backwards(data: Dataset) -> Run:
            return self.run(with_rows(data, range(len(data.y))[::-1]))

        return self._changes(backwards, rough=True)

    @cached_property
    def fits_in_parts(self) -> bool:
        """Whether one `partial_fit` is a whole fit, to which the order of the rows is nothing."""
        if self.is_random or self.follows_row_order:
            return False
        return not self._changes(lambda data: self.run(data, cuts=(0, len(data.y))), rough=True)

    @cached_property
    def learns_row_by_row(self) -> bool:
        """Whether cutting the rows into two batches that are alike changes nothing."""
        data = self.small(Dice.of("probe", 0))
        data, rows = with_rows(data, [*range(len(data.y))] * 2), 2 * len(data.y)
        # No size of mini-batch divides both of these cuts.
        ways = (0, rows), (0, rows // 2, rows), (0, rows // 2 + 1, rows)
        try:
            whole, *halved = (self.run(data, cuts=cuts) for cuts in ways)
        except Hang:
            raise
        except Crash:
            return False
        return not any(self.comparison(whole, run, rough=False).differences() for run in halved)

    @cached_property
    def takes_sparse(self) -> bool:
        def as_sparse(data: Dataset) -> Run:
            return self.run(replace(data, container="csr"))

        answered = self.attempt(replace(self.small(Dice.of("probe", 0)), container="csr"))
        return isinstance(answered, Run) and not self._changes(as_sparse, rough=True)

    @cached_property
    def follows_the_level(self) -> bool:
        """Whether adding a constant to the targets adds it to the predictions."""
        data, level = self.small(Dice.of("probe", 0)), 10_000
        low, high = (self.attempt(replace(data, y=[y + by for y in data.y])) for by in (0, level))
        if not (isinstance(low, Run) and isinstance(high, Run)):
            return False
        pairs = zip(low.answers.values(), high.answers.values(), strict=True)
        return all(is_same(a.prediction + level, b.prediction, level / 1000) for a, b in pairs)

    @contextmanager
    def hurried(self, rounds: int) -> Iterator[None]:
        before, self.rounds = self.rounds, min(rounds, self.rounds)
        try:
            yield
        finally:
            self.rounds = before

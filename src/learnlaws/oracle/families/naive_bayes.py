"""The contract of categorical Naive Bayes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from learnlaws.oracle.engine.law import Contract, Undecidable, Violation
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import Learner, others
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.oracle.subjects.data import classes_of, live_rows
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.arguments import integer, non_negative, one_of
from learnlaws.spec.generators.dataset import Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.learners.naive_bayes import posterior, seen_categories
from learnlaws.spec.learners.sample import Sample

CATEGORIES = ("seen", "range")
PRIORS = ("fitted", "uniform")


@dataclass(frozen=True, repr=False)
class NaiveBayes(Learner):
    """Categorical Naive Bayes, with `alpha` added to the count of every category."""

    alpha: float = 1.0
    categories: str | None = field(default=None, kw_only=True)
    """A feature has as many as are "seen", or its largest code + 1 ("range"), and at least
    `min_categories`. By default either will do."""
    min_categories: int = field(default=1, kw_only=True)
    prior: str = field(default="fitted", kw_only=True)
    """Either "fitted" or "uniform"."""

    DTYPE = "int64"

    def __post_init__(self) -> None:
        super().__post_init__()
        non_negative("alpha", self.alpha)
        integer("min_categories", self.min_categories, at_least=1)
        one_of("prior", self.prior, PRIORS)
        if self.categories is not None:
            one_of("categories", self.categories, CATEGORIES)

    @property
    def classifies(self) -> bool:
        return True

    @property
    def effort(self) -> float:
        return 0.7

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        most = 2 if recipe.size == "large" else 8
        data = super().draw(dice, replace(recipe.at_most(features=most), categorical=True))
        return _with_unseen_code(data) if self.categories == "range" else data

    def admits(self, data: Dataset) -> bool:
        if not super().admits(data) or any(x < 0 or x % 1 for row in data.X for x in row):
            return False
        known: list[Any] = [set(c) for c in zip(*(data.X[i] for i in live_rows(data)), strict=True)]
        if self.categories == "range":
            known = [range(int(max(codes)) + 1) for codes in known]
        return all(x in codes for row in data.queries for x, codes in zip(row, known, strict=True))

    def queries_to_judge(self, data: Dataset) -> int:
        return max(3, 2000 // (len(data.X) * len(data.X[0]) * len(classes_of(data))))

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        data, judged = run.data, False
        sample, classes = Sample(data.X, data.y, data.weights), classes_of(data)
        priors = dict.fromkeys(classes, Fraction(1)) if self.prior == "uniform" else None
        for query in queries:
            errors, fitting = [], []
            for counts, names in self._category_counts(data, sample).items():
                x = data.queries[query]
                shares = posterior(sample, x, self.alpha, categories=counts, priors=priors)
                if not any(shares.values()):  # without smoothing, 0/0
                    continue
                if fault := self._fault(run, query, shares):
                    errors.append(fault)
                else:
                    fitting += names
            if fitting:
                conventions.keep("counting categories", fitting, run, query)
                faults.require_distribution(run, query, self.slack(run))
                faults.require_agreeing_decision(run, query, self.slack(run))
                judged = True
            elif errors:
                raise errors[0]
        if not judged:
            raise Undecidable("the queries are impossible in every class")

    def _category_counts(self, data: Dataset, sample: Sample) -> dict[tuple[int, ...], list[str]]:
        """The legal numbers of categories, each with the conventions that give it."""
        options = [("seen", seen_categories(sample))]
        # A row of weight 0 may still show that its codes exist.
        for rows in ([data.X[i] for i in live_rows(data)], data.X):
            columns = list(zip(*rows, strict=True))
            options += [("range", tuple(int(max(column)) + 1 for column in columns))]
        found: dict[tuple[int, ...], list[str]] = {}
        for name, counts in options:
            if self.categories in (None, name):
                found.setdefault(tuple(max(n, self.min_categories) for n in counts), []).append(
                    name
                )
        return found

    def _fault(self, run: Run, query: int, shares: dict[Any, Fraction]) -> Violation | None:
        prediction, said, *_ = run.answers[query]
        best, slack = max(shares.values()) * (1 - self.margin(run)), self.slack(run)
        if prediction not in (legal := [label for label in shares if shares[label] >= best]):
            return faults.wrong_label(run, query, legal)
        if not all(abs(p - shares.get(label, 0)) <= slack for label, p in (said or {}).items()):
            return faults.wrong_shares(run, query, [shares], slack)
        return None

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for alpha in others(self.alpha, (1, 0, 2 * self.alpha, self.alpha / 2, self.alpha + 1)):
            yield f"alpha={float(alpha):g}", replace(self, alpha=alpha)
        for prior in others(self.prior, PRIORS):
            yield f"a {prior} prior", replace(self, prior=prior)
        for categories in others(self.categories, CATEGORIES):
            yield f"categories={categories!r}", replace(self, categories=categories)


def _with_unseen_code(data: Dataset) -> Dataset:
    """Adds a query of the codes just below the largest, which training may have skipped."""
    columns = zip(*(data.X[i] for i in live_rows(data)), strict=True)
    return replace(data, queries=[*data.queries, [max(max(codes) - 1, 0) for codes in columns]])


@infers("sklearn", "CategoricalNB")
def _categorical(given: Parameters) -> Contract:
    return NaiveBayes(
        given["alpha"] if given["force_alpha"] else max(given["alpha"], 1e-10),
        categories="range",
        min_categories=1 if given["min_categories"] is None else given.whole("min_categories"),
        prior="fitted" if given["fit_prior"] else "uniform",
    )


@infers("learnlaws", "NaiveBayes")
def _reference(given: Parameters) -> Contract:
    return NaiveBayes(given["alpha"], categories="seen")

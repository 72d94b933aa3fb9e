"""The contracts that make a classifier of many classes from members that tell two apart."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Contract, Undecidable
from learnlaws.oracle.judges import composite
from learnlaws.oracle.judges.composite import OfOneMember
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.parameters import Parameters, infer_part, infers
from learnlaws.oracle.subjects.data import classes_of, with_labels, with_rows
from learnlaws.oracle.subjects.outputs import Answer
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.ensembles import code_distances, pairwise_wins


@dataclass(frozen=True, repr=False)
class _Reduction(OfOneMember):
    SCOPE = "each member on its own two classes, and how their answers combine"
    passes_labels = False

    def __post_init__(self) -> None:
        super().__post_init__()
        composite.require_member("member", self.member, classifier=True)

    @abstractmethod
    def problems(self, run: Run, classes: int) -> list[list[Any]]:
        """For each member, its label for each class, or None if it does not see that class."""

    @abstractmethod
    def require_combined(self, run: Run, query: int, answers: Sequence[Answer]) -> None: ...

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        if (classes := len(classes_of(run.data))) < 2:
            raise Undecidable("there is one class")
        problems, asked, parts = self.problems(run, classes), composite.asking(run, queries), []
        for place, fitted in enumerate(composite.fitted_members(run, len(problems))):
            data = with_labels(asked, problems[place])
            data = with_rows(data, [row for row, y in enumerate(data.y) if y is not None])
            part = composite.ask_part(run, f"estimators_[{place}]", fitted, data, self.member)
            parts.append(part)
        for place, query in enumerate(queries):
            self.require_combined(run, query, [part.answers[place] for part in parts])
        binary = [part for part in parts if len(set(part.data.y)) == 2]
        composite.judge_parts(
            [(self.member, binary[i]) for i in composite.to_judge(run, len(binary))]
        )


def _chance(answer: Answer) -> float:
    return (answer.probabilities or {answer.prediction: 1}).get(1, 0)


def _score(answer: Answer) -> float:
    """How strongly a member favours its class 1."""
    return _chance(answer) if answer.decision is None else float(np.ravel(answer.decision)[-1])


@dataclass(frozen=True, repr=False)
class OneVsRest(_Reduction):
    """A member of `estimators_` for each class, or one for two classes. The best score wins."""

    STATEMENT = "Each member tells its class from the rest, and the best score wins."

    def problems(self, run: Run, classes: int) -> list[list[Any]]:
        rows: list[list[Any]] = np.eye(classes, dtype=int).tolist()
        return rows[1:] if classes == len(run.attribute("estimators_")) + 1 == 2 else rows

    def require_combined(self, run: Run, query: int, answers: Sequence[Answer]) -> None:
        scores, chances = list(map(_score, answers)), list(map(_chance, answers))
        self.require_decisions(run, query, scores)
        if len(answers) == 1:
            scores.insert(0, (answers[0].decision is None) - scores[0])
            chances.insert(0, 1 - chances[0])
        self.require_winner(run, query, scores)
        if sum(chances):
            self.require_shares(run, query, [chance / sum(chances) for chance in chances])


@dataclass(frozen=True, repr=False)
class OneVsOne(_Reduction):
    """A member of `estimators_` for each pair of classes, in order. A class of most wins wins."""

    STATEMENT = "Each member tells two classes apart, and the answer has the most wins."

    def problems(self, run: Run, classes: int) -> list[list[Any]]:
        pairs = combinations(range(classes), 2)
        return [[pair.index(c) if c in pair else None for c in range(classes)] for pair in pairs]

    def require_combined(self, run: Run, query: int, answers: Sequence[Answer]) -> None:
        seconds = [answer.prediction == 1 for answer in answers]
        self.require_winner(run, query, pairwise_wins(seconds, len(classes_of(run.data))))


@dataclass(frozen=True, repr=False)
class OutputCode(_Reduction):
    """A member of `estimators_` for each column of `code_book_`. The nearest code wins."""

    STATEMENT = "Each member learns its bit of the code, and the nearest code wins."

    def problems(self, run: Run, classes: int) -> list[list[Any]]:
        book = np.asarray(run.attribute("code_book_"))
        if book.ndim != 2 or len(book) != classes:
            raise Undecidable("code_book_ does not have a row for each class")
        return list(book.T.astype(int).tolist())

    def require_combined(self, run: Run, query: int, answers: Sequence[Answer]) -> None:
        scores, book = list(map(_score, answers)), np.asarray(run.attribute("code_book_")).tolist()
        if not np.isfinite(scores).all():
            raise Undecidable("a member's score is infinite")
        scale = max(1, *map(abs, scores)) ** 2
        self.require_winner(run, query, [-each / scale for each in code_distances(scores, book)])


@infers("sklearn", "OneVsRestClassifier")
def _one_vs_rest(given: Parameters) -> Contract:
    return OneVsRest(infer_part("member", given["estimator"]))


@infers("sklearn", "OneVsOneClassifier")
def _one_vs_one(given: Parameters) -> Contract:
    return OneVsOne(infer_part("member", given["estimator"]))


@infers("sklearn", "OutputCodeClassifier", harmless=["code_size"])
def _output_code(given: Parameters) -> Contract:
    return OutputCode(infer_part("member", given["estimator"]))

"""The contract of AdaBoost (SAMME): each member is right for the weights that the others leave."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from learnlaws.oracle.engine.law import Contract, Undecidable
from learnlaws.oracle.families.tree import Tree
from learnlaws.oracle.judges import composite, faults
from learnlaws.oracle.judges.composite import OfOneMember, wrong_fit
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import Learner, is_in_scale, others, require_in_scale
from learnlaws.oracle.judges.parameters import Parameters, infer_part, infers
from learnlaws.oracle.subjects.data import classes_of, weights_of
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.ensembles import adaboost_weight, vote_shares

LEAST_WEIGHT = 1e-14
"""Below this share of the whole, a subject may clip a row's weight."""


@dataclass(frozen=True, repr=False)
class AdaBoost(OfOneMember):
    """The vote of the `estimators_`, each with its say in `estimator_weights_`. A classifier.

    Each member must be right for the weights that the earlier ones leave.
    """

    member: Learner = field(default_factory=lambda: Tree(max_depth=1))
    learning_rate: float = field(default=1.0, kw_only=True)

    STATEMENT = "Each member and its say are right for the weights before it, and most say wins."
    SCOPE = "the vote, each member's say, and up to 10 members a fit, on the weights that they got"

    def __post_init__(self) -> None:
        super().__post_init__()
        composite.require_member("member", self.member, classifier=True)
        require_in_scale("learning_rate", self.learning_rate)

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        asked, members = composite.asking(run, queries), composite.fitted_members(run)
        rows, classes = len(asked.y), len(classes_of(asked))
        says = [float(say) for say in run.attribute("estimator_weights_")][: len(members)]
        if classes < 2 or len(says) < len(members):
            raise Undecidable("there is one class, or a member has no say")
        weights, asked = (
            np.array(weights_of(asked), float),
            replace(asked, queries=asked.X + asked.queries),
        )
        votes, parts = [], list[Run]()
        for place, fitted in enumerate(members):
            weights = weights / weights.sum()
            data = composite.labelled_for(fitted, replace(asked, weights=weights.tolist()))
            part = composite.ask_part(run, f"estimators_[{place}]", fitted, data, self.member)
            said = [answer.prediction for answer in part.answers.values()]
            votes.append(list(map(classes_of(data).index, said[rows:])))
            if len(parts) == place and weights[weights > 0].min() >= LEAST_WEIGHT:
                parts.append(part)
                missed = np.array([a != b for a, b in zip(said, data.y, strict=False)])
                self._require_say(run, place, says[place], weights[missed].sum())
                weights = weights * np.exp(says[place] * (missed - 1.0))
        for place, query in enumerate(queries):
            if min(says) < 0 or not any(says):
                raise Undecidable("the members have no say")
            self.require_winner(run, query, vote_shares([v[place] for v in votes], classes, says))
        composite.judge_parts(
            [(self.member, parts[i]) for i in composite.to_judge(run, len(parts))]
        )

    def _require_say(self, run: Run, place: int, say: float, error: float) -> None:
        """A member that makes no mistake would have an infinite say, so any will do."""
        if not 0 < error < 1:
            return
        right = float(adaboost_weight(error, self.learning_rate, len(classes_of(run.data))))
        slack = self.slack(run, 1e-7) * max(1, abs(right))
        if not abs(say - right) <= slack:
            test = f"assert abs(model.estimator_weights_[{place}] - {right}) <= {slack:.2g}"
            problem = f"member {place} has the wrong say for an error of {error:.6g}"
            raise wrong_fit(run, problem, faults.written(say), faults.written(right), test)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        rate = float(self.learning_rate)
        for other in filter(is_in_scale, others(rate, (1.0, 2 * rate, rate / 2))):
            yield f"learning_rate={other:g}", replace(self, learning_rate=other)
        yield from super().lookalikes()


@infers("sklearn", "AdaBoostClassifier", harmless=["n_estimators"])  # it may stop early
def _adaboost(given: Parameters) -> Contract:
    member: Learner = Tree(max_depth=1, threshold="midpoint")
    if given["estimator"] is not None:
        member = infer_part("member", given["estimator"])
    return AdaBoost(member, learning_rate=given["learning_rate"])

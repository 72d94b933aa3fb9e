"""The contract of models that average their members' answers, or count their votes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges import composite
from learnlaws.oracle.judges.composite import Composite
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import Learner, others
from learnlaws.oracle.judges.parameters import Parameters, infer_part, infers
from learnlaws.oracle.subjects.data import classes_of
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.arguments import InputError, one_of, shown
from learnlaws.spec.ensembles.combining import average, read_members

VOTING = ("soft", "hard")


@dataclass(frozen=True, repr=False)
class Averaged(Composite):
    voting: str = field(default="soft", kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("voting", self.voting, VOTING)

    def require_average(
        self,
        run: Run,
        queries: Sequence[int],
        parts: Sequence[tuple[Run, Sequence[object]]],
        weights: Sequence[float] | None = None,
    ) -> None:
        """Each part comes with its names for the whole's classes."""
        for place, query in enumerate(queries):
            if not self.classifies:
                said = [part.answers[place].prediction for part, _ in parts]
                self.require_value(run, query, average(said, weights))
                continue
            soft = self.voting == "soft"
            rows = [composite.shares_of(part, place, names, soft=soft) for part, names in parts]
            shares = [average(column, weights) for column in zip(*rows, strict=True)]
            self.require_winner(run, query, shares)
            self.require_shares(run, query, shares)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for voting in others(self.voting, VOTING) if self.classifies else ():
            yield f"{voting} voting", replace(self, voting=voting)
        yield from super().lookalikes()


@dataclass(frozen=True, repr=False)
class Voting(Averaged):
    """The weighted mean of the `estimators_`, each of which follows its own contract.

    Classifiers average their probabilities, or with `voting="hard"` count their votes.
    """

    estimators: Sequence[Learner]
    weights: Sequence[float] | None = field(default=None, kw_only=True)

    STATEMENT = "Each member is right, and the answer is their weighted mean or vote."
    SCOPE = "each member, and how their answers combine"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.estimators, list | tuple) or not self.estimators:
            raise InputError(f"estimators must list contracts, not {shown(self.estimators)}")
        for place, member in enumerate(self.estimators):
            composite.require_member(f"estimators[{place}]", member)
        if len({member.classifies for member in self.estimators}) > 1:
            raise InputError("estimators must be all classifiers or all regressors")
        object.__setattr__(self, "estimators", tuple(self.estimators))
        if self.weights is not None:
            read_members([0] * len(self.estimators), self.weights)
            object.__setattr__(self, "weights", tuple(map(float, self.weights)))

    @property
    def members(self) -> Sequence[Learner]:
        return self.estimators

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        asked, parts = composite.asking(run, queries), []
        for place, fitted in enumerate(composite.fitted_members(run, len(self.members))):
            data = composite.labelled_for(fitted, asked) if self.classifies else asked
            member = self.members[place]
            parts.append(composite.ask_part(run, f"estimators_[{place}]", fitted, data, member))
        named = [(part, classes_of(part.data)) for part in parts]
        self.require_average(run, queries, named, self.weights)
        composite.judge_parts(list(zip(self.members, parts, strict=True)))

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        if self.weights:
            yield "equal weights", replace(self, weights=None)
        yield from super().lookalikes()
        for place, member in enumerate(self.members):
            for description, other in member.lookalikes():
                if other.classifies == self.classifies:
                    members = [*self.members[:place], other, *self.members[place + 1 :]]
                    yield f"{description} in member {place}", replace(self, estimators=members)


@infers("sklearn", "VotingClassifier", "VotingRegressor", harmless=["flatten_transform"])
def _voting(given: Parameters) -> Contract:
    listed, weights = given["estimators"], given["weights"]
    kept = [place for place, (_, member) in enumerate(listed) if member != "drop"]
    if weights is not None and len(weights) != len(listed):
        given.refuse("weights")
    return Voting(
        [infer_part("member", listed[place][1]) for place in kept],
        voting=given["voting"] or "soft",
        weights=None if weights is None else [weights[place] for place in kept],
    )

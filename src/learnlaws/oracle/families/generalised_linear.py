"""The contract of generalised linear models."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges.convex.optimising import Regularised, intercept_of
from learnlaws.oracle.judges.learner import Learner, others
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.spec.arguments import one_of
from learnlaws.spec.convex import Gamma, Poisson, Squared
from learnlaws.spec.convex.losses import Loss

LOSSES = {"normal": Squared(), "poisson": Poisson(), "gamma": Gamma()}


@dataclass(frozen=True, repr=False)
class GeneralisedLinear(Regularised):
    """Minimises ½·the mean deviance + ½·alpha·‖b‖². The link is the logarithm, but for "normal".

    `family` is "normal", "poisson" or "gamma": a Tweedie power of 0, 1 or 2.
    """

    family: str

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("family", self.family, tuple(LOSSES))

    @property
    def loss(self) -> Loss:
        return LOSSES[self.family]

    @property
    def link(self) -> str:
        return "identity" if self.family == "normal" else "log"

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield from super().lookalikes()
        for family in others(self.family, LOSSES):
            yield f"the {family} family", replace(self, family=family)


_OF_THE_SOLVER = ("solver", "max_iter", "tol", "warm_start")


@infers("sklearn", "PoissonRegressor", harmless=_OF_THE_SOLVER)
def _poisson(given: Parameters) -> Contract:
    return GeneralisedLinear("poisson", alpha=given["alpha"], **intercept_of(given))


@infers("sklearn", "GammaRegressor", harmless=_OF_THE_SOLVER)
def _gamma(given: Parameters) -> Contract:
    return GeneralisedLinear("gamma", alpha=given["alpha"], **intercept_of(given))


@infers("sklearn", "TweedieRegressor", harmless=_OF_THE_SOLVER)
def _tweedie(given: Parameters) -> Contract:
    family = given.choice("power", {0: "normal", 1: "poisson", 2: "gamma"})
    contract = GeneralisedLinear(family, alpha=given["alpha"], **intercept_of(given))
    given.choice("link", {"auto": None, contract.link: None})
    return contract

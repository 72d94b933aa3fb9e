"""The contracts of the lasso and the elastic net."""

from dataclasses import dataclass, field

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges.convex.optimising import Regularised, intercept_of
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.spec.convex import Squared


@dataclass(frozen=True, repr=False)
class ElasticNet(Regularised):
    """Minimises ½·the mean squared error + alpha·(l1_ratio·‖b‖₁ + ½(1 − l1_ratio)·‖b‖²)."""

    alpha: float | str = field()
    l1_ratio: float | str = field(default=0.5, kw_only=True)

    @property
    def loss(self) -> Squared:
        return Squared()


@dataclass(frozen=True, repr=False)
class Lasso(ElasticNet):
    """Minimises ½·the mean squared error + alpha·‖b‖₁."""

    l1_ratio: float | str = field(default=1, kw_only=True)


_OF_THE_SOLVER = (
    *("precompute", "max_iter", "copy_X", "tol", "warm_start", "selection", "fit_path"),
)
_OF_THE_CHOICE = ("alphas", "n_alphas", "max_n_alphas", "cv", "criterion", "noise_variance")


@infers("sklearn", "Lasso", "LassoLars", "MultiTaskLasso", harmless=_OF_THE_SOLVER)
def _lasso(given: Parameters) -> Contract:
    """With one output, as here, the penalty on several tasks is the lasso's."""
    return Lasso(given["alpha"], **intercept_of(given))


@infers("sklearn", "ElasticNet", "MultiTaskElasticNet", harmless=_OF_THE_SOLVER)
def _elastic_net(given: Parameters) -> Contract:
    return ElasticNet(given["alpha"], l1_ratio=given["l1_ratio"], **intercept_of(given))


@infers("sklearn", "LassoLarsCV", "LassoLarsIC", harmless=_OF_THE_SOLVER + _OF_THE_CHOICE)
def _on_the_path(given: Parameters) -> Contract:
    return Lasso("alpha_", **intercept_of(given))


_OF_THE_GRID = (*_OF_THE_SOLVER, *_OF_THE_CHOICE, "eps", "l1_ratio")


@infers("sklearn", "LassoCV", "MultiTaskLassoCV", harmless=_OF_THE_GRID)
def _lasso_cv(given: Parameters) -> Contract:
    return Lasso("alpha_", **intercept_of(given))


@infers("sklearn", "ElasticNetCV", "MultiTaskElasticNetCV", harmless=_OF_THE_GRID)
def _elastic_net_cv(given: Parameters) -> Contract:
    return ElasticNet("alpha_", l1_ratio="l1_ratio_", **intercept_of(given))

"""A convex objective as numpy source, so that a snippet needs nothing but the subject."""

from typing import Any

from learnlaws.oracle.engine.source import Source, assignment
from learnlaws.oracle.judges.convex.parts import Table
from learnlaws.oracle.judges.faults import written
from learnlaws.spec import convex
from learnlaws.spec.convex.problems import LinearProblem, Problem

LOSSES: dict[type, str] = {
    convex.Squared: "(target - outputs) ** 2 / 2",
    convex.Absolute: "abs(target - outputs)",
    convex.Pinball: "np.maximum({q} * (target - outputs), (1 - {q}) * (outputs - target))",
    convex.Huber: "((target - outputs) ** 2"
    " - np.maximum(abs(target - outputs) - {delta}, 0) ** 2) / 2",
    convex.EpsilonInsensitive: "np.maximum(abs(target - outputs) - {epsilon}, 0)",
    convex.Hinge: "np.maximum(1 - target * outputs, 0)",
    convex.Logistic: "np.logaddexp(0, -target * outputs)",
    convex.Poisson: "target * (np.log(target + (target == 0)) - outputs - 1) + np.exp(outputs)",
    convex.Gamma: "outputs - np.log(target) + target * np.exp(-outputs) - 1",
}
SOFTMAX = "np.logaddexp.reduce(outputs, axis=1) - outputs[range(len(target)), target]"


def table_lines(table: Table) -> list[str]:
    rows, targets, weights = zip(*table, strict=True)
    return [
        "# The problem's distinct rows, each with its target and its total weight",
        assignment("rows", f"np.array({list(map(list, rows))})"),
        assignment("target", f"np.array({list(targets)})"),
        assignment("weight", f"np.array({written(weights)})"),
    ]


def penalty_source(penalty: convex.Penalty, of: str) -> str:
    terms = (penalty.l1, f"abs({of})"), (penalty.l2 / 2, f"{of} ** 2")
    return " + ".join(f"{written(by)} * np.sum({term})" for by, term in terms if by) or "0"


def loss_lines(problem: Problem) -> list[str]:
    """Lines that find `loss`, the weighted total, from `outputs`."""
    if not isinstance(problem, LinearProblem):
        return [f"loss = weight @ ({SOFTMAX})"]
    loss: Any = problem.loss
    if isinstance(problem, convex.ConcomitantProblem):
        return [
            "scale = np.geomspace(1e-12, 1e12, 20_000)[:, None]  # the best of these counts",
            f"z, delta = abs(target - outputs) / scale, {written(loss.delta)}",
            "huber = np.where(z <= delta, z**2 / 2, delta * (z - delta / 2))",
            "loss = min(scale * (0.5 + huber) @ weight)",
        ]
    if isinstance(problem, convex.NuProblem):
        return [
            "errors = abs(target - outputs)",
            f"losses = lambda tube: {written(problem.nu)} * tube + np.maximum(errors - tube, 0)",
            "loss = min(weight @ losses(tube) for tube in [0, *errors])",
        ]
    if type(loss) not in LOSSES:
        source = Source()
        made = source.program([f"own = {source.of(loss)}"]).replace("{", "{{").replace("}", "}}")
        return [made, "loss = weight @ [own.tangent(*pair)[0] for pair in zip(target, outputs)]"]
    losses = LOSSES[type(loss)].format(**{k: written(v) for k, v in vars(loss).items()})
    return [f"loss = weight @ ({losses}{' ** 2' * getattr(loss, 'squared', False)})"]

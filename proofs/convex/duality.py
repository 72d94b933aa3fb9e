"""Weak duality, on which every certificate rests."""

from learnlaws.proofs.convex.fenchel_young import (
    FAMILIES,
    ROWS,
    penalty_covers_the_pull,
    penalty_of,
)
from learnlaws.proofs.kernel import (
    Claim,
    Grid,
    Int,
    Matrix,
    Proof,
    Real,
    Reals,
    Series,
    Smt,
    Theorem,
    changing,
    claim,
    given,
)
from learnlaws.proofs.lemmas.vectors import column_products, inner, products_transpose, row_products
from learnlaws.spec.convex.penalties import share
from learnlaws.spec.convex.problems import Linear, LinearProblem
from learnlaws.spec.learners.sample import Sample, dot
from learnlaws.spec.logic import Value, all_of, choose, entry, for_all, implies, length, total

EXAMPLE = {
    "X": ((-1,), (1,)),
    "y": (-1, 1),
    "weights": (1, 1),
    "p": 0,
    "l1": 0,
    "l2": 0,
    "cost": 1,
    "scaling": 1,
    "b": (1,),
    "a": 0,
    "u": (0, 0),
}


@claim(
    "convex/weak-duality/summed",
    "If each row's loss is at least its gain less u·f(x), and each slope's penalty at least b·pull "
    "less its conjugate, then the losses and penalties total at least the gains less the "
    "conjugates and a·Σu.",
)
def steps_add_up(
    m: Int,
    n: Int,
    X: Grid,
    b: Series,
    a: Real,
    u: Series,
    cost: Real,
    loss: Series,
    gain: Series,
    penalty: Series,
    conjugate: Series,
) -> Theorem:
    output, pull = row_products(n, X, b), column_products(m, X, u)
    losses, gains, pulls = (total(0, m, each) for each in (loss, gain, u))
    penalties, conjugates = total(0, n, penalty), total(0, n, conjugate)
    by = yield given(
        each_row=for_all(0, m, lambda i: cost * loss(i) >= gain(i) - u(i) * (output(i) + a)),
        each_slope=for_all(0, n, lambda j: b(j) * pull(j) <= penalty(j) + conjugate(j)),
    ).then(cost * losses + penalties >= gains - conjugates - a * pulls)
    with by.term_by_term(cost * losses >= gains - inner(0, m, u, output) - a * pulls) as i:
        by.conclude(by.fact("each_row", i))
    with by.term_by_term(inner(0, n, b, pull) <= penalties + conjugates) as j:
        by.fact("each_slope", j)
    by.use(products_transpose, m, n)


def for_a_loss(name: str) -> Claim:
    family = FAMILIES[name]

    def problems(
        X: Matrix, y: Reals, weights: Reals, p: Real, l1: Real, l2: Real, cost: Real, scaling: Real
    ) -> list[LinearProblem]:
        """With a free intercept, and with one that is penalised or absent."""
        parts = Sample(X, y, weights), family.at(p), penalty_of(l1, l2), choose(cost > 0, cost, 1)
        return [LinearProblem(*parts, None), LinearProblem(*parts, abs(scaling))]

    @claim(
        f"convex/weak-duality/{name}",
        f"With {family.words}, no function's objective is below the bound of feasible multipliers.",
        evidence=[Smt(changing(margin=1).at(**EXAMPLE), example=EXAMPLE)],
    )
    def objective_is_above_the_bound(
        X: Matrix,
        y: Reals,
        weights: Reals,
        p: Real,
        l1: Real,
        l2: Real,
        cost: Real,
        scaling: Real,
        b: Reals,
        a: Real,
        u: Reals,
        *,
        margin: int = 0,
    ) -> Theorem:
        f, both = Linear(b, a), problems(X, y, weights, p, l1, l2, cost, scaling)
        sample, loss = both[0].sample, both[0].loss
        by = yield given(
            a_sample=all_of(
                sample.size >= 1, *(length(column) == sample.size for column in (y, weights, u))
            ),
            rows=for_all(
                0, sample.size, lambda i: all_of(loss.takes(sample.y(i)), sample.weight(i) >= 0)
            ),
            some_weight=total(0, sample.size, sample.weight) > 0,
            a_function=length(b) == sample.dimension,
        ).then(
            all_of(
                *(
                    implies(
                        all_of(problem.admits(f), problem.is_dual_feasible(u)),
                        problem.objective(f) >= problem.lower_bound(u) + margin,
                    )
                    for problem in both
                )
            )
        )
        free, penalised = both
        _add_up(by, ROWS[name], p, l1, l2, free, f, u)
        slope, excess = share(a, abs(scaling)), free.imbalance(u)
        by.use(penalty_covers_the_pull, l1, l2, slope, abs(scaling) * excess)
        same = implies(penalised.admits(f), slope * (abs(scaling) * excess) == a * excess)
        by.have(same, since=[])

    return objective_is_above_the_bound


def _add_up(
    by: Proof, row: Claim, p: Real, l1: Real, l2: Real, task: LinearProblem, f: Linear, u: Reals
) -> None:
    """Steps that show all but the intercept's part, for multipliers that the rest allows."""
    sample, b, a, cost = task.sample, f.slope, f.intercept, task.cost
    m, n, products, pull = sample.size, length(b), task.products(f), sample.combination(u)

    def loss(i: Int) -> Value:
        return task.loss(sample.y(i), entry(products, i) + a)

    def gain(i: Int) -> Value:
        return task.row_gain(i, entry(u, i))

    def row_is_covered(i: Int) -> Value:
        shift = entry(u, i) * (dot(b, sample.x(i)) + a)
        return cost * sample.weighted(i, loss(i)) >= gain(i) - shift

    def penalty(j: Int) -> Value:
        return task.penalty(entry(b, j))

    def conjugate(j: Int) -> Value:
        return task.penalty.conjugate(entry(pull, j))

    def cell(i: Int, j: Int) -> Value:
        return entry(sample.x(i), j)

    def slope_is_covered(j: Int) -> Value:
        pulled = column_products(m, cell, lambda i: entry(u, i))(j)
        return entry(b, j) * pulled <= penalty(j) + conjugate(j)

    allowed = all_of(task.rows_allow(u), task.slope_allows(u))
    with by.have_if(allowed, task.objective(f) >= task.lower_bound(u) - a * task.imbalance(u)):
        with by.have_all(0, m, row_is_covered) as i:
            y, output, row_cost = sample.y(i), entry(products, i) + a, task.row_cost(i)
            own, weight = entry(u, i), sample.weight(i)
            unit = share(own, row_cost)
            by.use(row, p, y, output, unit)
            step = loss(i) >= task.loss.gain(y, unit) - unit * output
            by.have(
                cost * sample.weighted(i, loss(i)) >= gain(i) - own * output,
                since=[step, cost > 0, weight >= 0, implies(row_cost == 0, own == 0)],
                opaque=[loss(i), task.loss.gain(y, unit), output, cost, weight, own],
            )
        with by.have_all(0, n, slope_is_covered) as j:
            by.use(penalty_covers_the_pull, l1, l2, entry(b, j), entry(pull, j))
        by.use(
            steps_add_up,
            *(m, n, cell, lambda j: entry(b, j), a, lambda i: entry(u, i), cost),
            *(lambda i: sample.weighted(i, loss(i)), gain, penalty, conjugate),
        )


squared, absolute, quantile, huber = map(for_a_loss, ("squared", "absolute", "quantile", "huber"))
hinge, squared_hinge = for_a_loss("hinge"), for_a_loss("squared-hinge")
tube, squared_tube = for_a_loss("tube"), for_a_loss("squared-tube")

SUPPORT_VECTORS = [hinge, squared_hinge, tube, squared_tube]

weak_duality = Claim(
    "convex/weak-duality",
    "Feasible multipliers bound the optimum from below, for each loss in linear and quadratic "
    "pieces and each penalty, so a certificate needs no trust in a solver.",
    reading="Ours, and no paper's. It covers linear functions of any dimension, any rows and "
    "weights, and an intercept that is free, penalised or absent.",
    parts=[squared, absolute, quantile, huber, *SUPPORT_VECTORS],
)

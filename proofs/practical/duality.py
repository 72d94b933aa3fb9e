"""Weak duality, on which every certificate rests."""

from learnlaws.proofs.kernel import (
    Claim,
    Int,
    Matrix,
    Proof,
    Real,
    Reals,
    Series,
    Smt,
    Statement,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.sums import combine, sum_is_monotone
from learnlaws.proofs.lemmas.tails import nothing
from learnlaws.proofs.lemmas.vectors import (
    Grid,
    column_products,
    inner,
    inner_product_is_below_squares,
    products_transpose,
    row_products,
)
from learnlaws.proofs.practical.setting import TWO_POINTS, fit_together, has_signs, is_training_set
from learnlaws.spec.learners import linear
from learnlaws.spec.learners.certificates import (
    gain,
    imbalance,
    is_dual_feasible,
    is_in_box,
    lower_bound,
    total_gain,
)
from learnlaws.spec.learners.linear import Linear, LinearProblem, is_sign
from learnlaws.spec.learners.sample import Sample, dot
from learnlaws.spec.logic import Value, all_of, divide, entry, for_all, length, total


@claim(
    "practical/weak-duality/summed",
    "If each row's loss is at least its gain less u·f(x), then r‖b‖² plus the losses is at least "
    "the gains less ‖Xᵀu‖²/(4r) and a·Σu.",
)
def row_bounds_add_up(
    m: Int,
    n: Int,
    X: Grid,
    b: Series,
    a: Real,
    r: Real,
    u: Series,
    cost: Real,
    loss: Series,
    gained: Series,
    pull: Series,
) -> Statement:
    output = row_products(n, X, b)
    penalised = r * inner(0, n, b, b) + cost * total(0, m, loss)
    bound = total(0, m, gained) - divide(inner(0, n, pull, pull), 4 * r) - a * total(0, m, u)
    return given(
        positive=r > 0,
        each_row=for_all(0, m, lambda i: cost * loss(i) >= gained(i) - u(i) * (output(i) + a)),
        the_pull=for_all(0, n, lambda j: pull(j) == column_products(m, X, u)(j)),
    ).then(penalised >= bound)


@Smt(without("each_row")).proves(row_bounds_add_up)
def _(
    by: Proof,
    m: Int,
    n: Int,
    X: Grid,
    b: Series,
    a: Real,
    r: Real,
    u: Series,
    cost: Real,
    loss: Series,
    gained: Series,
    pull: Series,
) -> None:
    output, column = row_products(n, X, b), column_products(m, X, u)

    def shift(i: Int) -> Value:
        return u(i) * (output(i) + a)

    def covered(i: Int) -> Value:
        return cost * loss(i) + shift(i)

    by.have_all(0, m, lambda i: gained(i) <= covered(i), nothing)
    by.use(sum_is_monotone, 0, m, gained, covered)
    combine(by, 0, m, covered, (cost, loss), (1, shift))
    combine(by, 0, m, shift, (1, lambda i: u(i) * output(i)), (a, u))
    by.use(products_transpose, m, n, X, u, b)
    combine(by, 0, n, lambda j: b(j) * pull(j), (1, lambda j: b(j) * column(j)))
    by.use(inner_product_is_below_squares, 0, n, b, pull, r)


def one_row(hinge: bool, squared: bool) -> Claim:
    @claim(
        f"practical/weak-duality/{_name(hinge, squared)}/row",
        "On one row, cost·loss ≥ gain − u·f(x) for every multiplier u in the box.",
    )
    def loss_covers_the_gain(
        y: Real, output: Real, epsilon: Real, cost: Real, u: Real
    ) -> Statement:
        losses = LinearProblem(Sample([[0]], [1]), 1, 1, None if hinge else epsilon, squared)
        return given(
            in_range=all_of(cost >= 0, is_sign(y) if hinge else epsilon >= 0),
            in_box=is_in_box(losses, y, cost, u),
        ).then(cost * losses.loss(y, output) >= gain(losses, y, cost, u) - u * output)

    loss_covers_the_gain.by(Smt(without("in_box").at(y=1, output=0, epsilon=0, cost=0, u=1)))
    return loss_covers_the_gain


def _name(hinge: bool, squared: bool) -> str:
    return ("squared-" if squared else "") + ("hinge" if hinge else "tube")


def whole_sample(row: Claim, hinge: bool, squared: bool, free: bool) -> Claim:
    def problem(
        X: Matrix, y: Reals, weights: Reals, r: Real, cost: Real, epsilon: Real, scaling: Real
    ) -> LinearProblem:
        sample = Sample(X, y, weights)
        return LinearProblem(
            sample, r, cost, None if hinge else epsilon, squared, None if free else scaling
        )

    @claim(
        f"practical/weak-duality/{_name(hinge, squared)}/{'free' if free else 'penalised'}",
        f"With the {_name(hinge, squared).replace('-', ' ')} loss and "
        f"{'a free intercept' if free else 'a penalised intercept or none'}, "
        "no function's objective is below the bound of feasible multipliers.",
    )
    def objective_is_above_the_bound(
        X: Matrix,
        y: Reals,
        weights: Reals,
        r: Real,
        cost: Real,
        epsilon: Real,
        scaling: Real,
        b: Reals,
        a: Real,
        u: Reals,
    ) -> Statement:
        f, task = Linear(b, a), problem(X, y, weights, r, cost, epsilon, scaling)
        sample = task.sample
        return given(
            a_sample=has_signs(sample) if hinge else is_training_set(sample),
            weights=for_all(0, sample.size, lambda i: sample.weight(i) >= 0),
            parameters=all_of(r > 0, cost > 0, epsilon >= 0, scaling >= 0),
            a_function=all_of(fit_together(sample, f), task.admits(f)),
            feasible=is_dual_feasible(task, u),
        ).then(task.objective(f) >= lower_bound(task, u))

    example = {
        **TWO_POINTS,
        "weights": (1, 1),
        "r": 4,
        "cost": 1,
        "epsilon": 0,
        "scaling": 1,
        "b": (0,),
        "a": 0,
        "u": (0, 0),
    }
    outside_the_box = (
        {"u": (-2, 2)} if not squared else {"X": ((0,), (0,)), "weights": (0, 1), "u": (-1, 1)}
    )

    @Smt(without("feasible").at(**example | outside_the_box), example=example).proves(
        objective_is_above_the_bound
    )
    def _(
        by: Proof,
        X: Matrix,
        y: Reals,
        weights: Reals,
        r: Real,
        cost: Real,
        epsilon: Real,
        scaling: Real,
        b: Reals,
        a: Real,
        u: Reals,
    ) -> None:
        _sum_the_rows(
            by, row, problem(X, y, weights, r, cost, epsilon, scaling), Linear(b, a), u, epsilon
        )

    return objective_is_above_the_bound


def _sum_the_rows(
    by: Proof, row: Claim, task: LinearProblem, f: Linear, u: Reals, epsilon: Real
) -> None:
    sample, a, r, cost = task.sample, f.intercept, task.penalty, task.cost
    m, n, products, pull = (
        sample.size,
        length(f.slope),
        sample.times(f.slope),
        sample.combination(u),
    )

    def loss(i: Int) -> Value:
        return task.loss(sample.y(i), entry(products, i) + a)

    def gained(i: Int) -> Value:
        return gain(task, sample.y(i), task.row_cost(i), entry(u, i))

    def covers(i: Int) -> Value:
        return cost * sample.weighted(i, loss(i)) >= gained(i) - entry(u, i) * (
            dot(f.slope, sample.x(i)) + a
        )

    def on_row(by: Proof, i: Int) -> None:
        output, row_cost = entry(products, i) + a, task.row_cost(i)
        by.use(row, sample.y(i), output, epsilon, row_cost, entry(u, i))
        by.have(row_cost >= 0, since=[cost > 0, sample.weight(i) >= 0])
        by.have(row_cost * loss(i) >= gained(i) - entry(u, i) * output)

    by.have_all(0, m, covers, on_row)
    by.use(
        row_bounds_add_up,
        m,
        n,
        lambda i, j: entry(sample.x(i), j),
        lambda j: entry(f.slope, j),
        a,
        r,
        lambda i: entry(u, i),
        cost,
        lambda i: sample.weighted(i, loss(i)),
        gained,
        lambda j: entry(pull, j),
    )
    excess = imbalance(task, u)
    summed = (
        r * linear.steepness(f) + cost * task.total_loss(f)
        >= total_gain(task, u) - divide(dot(pull, pull), 4 * r) - a * excess
    )
    intercept = excess == 0 if task.intercept_scaling is None else task.admits(f)
    by.have(task.objective(f) >= lower_bound(task, u), since=[summed, intercept, r > 0])


def _both_intercepts(row: Claim, hinge: bool, squared: bool) -> list[Claim]:
    return [whole_sample(row, hinge, squared, free) for free in (True, False)]


hinge_row, squared_hinge_row = one_row(True, squared=False), one_row(True, squared=True)
tube_row, squared_tube_row = one_row(False, squared=False), one_row(False, squared=True)

hinge_free, hinge_penalised = _both_intercepts(hinge_row, True, squared=False)
tube_free, tube_penalised = _both_intercepts(tube_row, False, squared=False)
squared_hinge_free, squared_hinge_penalised = _both_intercepts(squared_hinge_row, True, True)
squared_tube_free, squared_tube_penalised = _both_intercepts(squared_tube_row, False, True)

weak_duality = Claim(
    "practical/weak-duality",
    "Feasible multipliers bound the optimum of every SVM and SVR problem from below, so a "
    "certificate needs no trust in a solver.",
    reading="Ours, not the paper's. It covers any size, dimension and row weights.",
    parts=[
        hinge_free,
        hinge_penalised,
        tube_free,
        tube_penalised,
        squared_hinge_free,
        squared_hinge_penalised,
        squared_tube_free,
        squared_tube_penalised,
    ],
)

"""A forest whose trees are fixed before sampling is consistent, as each of its trees is."""

from functools import partial
from typing import Annotated, Any, NamedTuple, TypeAlias

from learnlaws.proofs.active.consistency import one_atom, simulations
from learnlaws.proofs.active.consistency.condition_2 import closes_in, piles_up
from learnlaws.proofs.active.consistency.excess_risk import (
    have_chances,
    show_bayes_risk,
)
from learnlaws.proofs.active.consistency.hits import plenty, samples_fairly, show_enough_weight
from learnlaws.proofs.active.consistency.labellings import (
    counts_the_votes,
    error_is_a_mean_over_labels,
    errs,
    estimate,
    is_covered,
    over_labels,
    union_bound_over_labels,
)
from learnlaws.proofs.active.consistency.noisy import (
    drawn_weight,
    have_kept_draws,
    local_votes_are_consistent,
    weigh_the_draws,
)
from learnlaws.proofs.active.consistency.one_atom import ALWAYS, ATOM, by_regularity
from learnlaws.proofs.active.consistency.regularity import is_regular, regular_laws_are_clear
from learnlaws.proofs.active.consistency.shared_steps import combine_limits, show_each_query
from learnlaws.proofs.active.consistency.shuffled_pool import (
    POOL,
    Picks,
    on_pool,
    weigh_the_picks,
    with_noise,
)
from learnlaws.proofs.active.consistency.tree import error_is_a_chance
from learnlaws.proofs.active.consistency.vocabulary import (
    CONSISTENT,
    AnyDistribution,
    AnyRun,
    Distribution,
    PerRun,
    Run,
    dissent,
    for_each_query,
    loss,
    on_average,
    reaches_bayes_risk,
    uncurried,
)
from learnlaws.proofs.kernel import (
    IntSeries,
    Proof,
    Real,
    Smt,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.kernel.expectations import Expectation
from learnlaws.proofs.kernel.sorts import INTEGER, NATURAL, REAL, Map, Natural
from learnlaws.proofs.kernel.structures import Structure
from learnlaws.proofs.lemmas.limits import (
    ONE,
    ZERO,
    constant,
    counting_diverges,
    reciprocal_vanishes,
    squeeze,
)
from learnlaws.proofs.lemmas.means import (
    CERTAIN,
    average,
    has_mean_below,
    show_average,
    show_below_a_sum,
)
from learnlaws.proofs.lemmas.tails import show_eventually, tail_above
from learnlaws.proofs.textbook.expectation import is_bit, is_share
from learnlaws.spec.active.votes import Queries, Tally
from learnlaws.spec.learners.averaging import decide
from learnlaws.spec.limits import tends_to, tends_to_infinity
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    choose,
    divide,
    for_all,
    for_all_reals,
    implies,
    in_range,
    indicator,
    maximum,
    total,
)


class Forest(NamedTuple):
    """With a budget of n, a tree puts x in its `leaf(n, tree, x)`, which no seed or label moves.

    The forest averages its trees' estimates or, if `majority` is 1, their decisions.
    """

    trees: Value
    leaf: Function
    majority: Value

    def weight(self, tree: Value) -> Function:
        return lambda n, x: _leaf_of(partial(self.leaf, n, tree), x)

    def says(self, estimates: Function) -> Value:
        return decide(divide(total(0, self.trees, self.ballot(estimates)), self.trees, 0))

    def ballot(self, estimates: Function) -> Function:
        def of(vote: Value) -> Value:
            return choose(self.majority == 1, decide(vote), vote)

        return lambda tree: of(estimates(tree))

    def errs(self, dist: Distribution, run: Run, n: Value, x: Value, seed: Value) -> Function:
        """Whether it departs from the Bayes label, for each history of labels."""
        queries = partial(self.queries, dist, run, n, x, seed)
        return lambda history: indicator(
            self.says(lambda tree: estimate(queries(tree), n, history)) != decide(dist.f(x))
        )

    def queries(
        self, dist: Distribution, run: Run, n: Value, x: Value, seed: Value, tree: Value
    ) -> Queries:
        return run.queries(self.weight(tree)(n, x), dist.f, n, seed)

    def dissent_of_trees(self, dist: Distribution, run: Run) -> Function:
        return lambda tree, n, x, seed: dissent(dist, run, self.weight(tree))(n, x, seed)

    def dissent(self, dist: Distribution, run: Run) -> Function:
        """The chance that it `errs`, as a function of n, the test point and the seed."""
        return lambda n, x, seed: over_labels(
            run.queries(ZERO, dist.f, n, seed), n, self.errs(dist, run, n, x, seed)
        )


AnyForest: TypeAlias = Annotated[
    Any, Structure(Forest, (NATURAL, Map((INTEGER, INTEGER, REAL), to=INTEGER), INTEGER))
]
Partition: TypeAlias = Annotated[Any, Map((REAL,), to=INTEGER)]
PerTree: TypeAlias = Annotated[Any, Map((INTEGER, INTEGER, REAL, REAL), to=REAL)]

STUMP = Forest(trees=1, leaf=ZERO, majority=0)


def _leaf_of(leaf: Function, x: Value) -> Function:
    return lambda y: indicator(leaf(y) == leaf(x))


def _is_light(P: Function, leaf: Function, leaves: Value, mass: Value) -> Function:
    return lambda x: indicator(all_of(in_range(leaf(x), 0, leaves), P(_leaf_of(leaf, x)) < mass))


_ONE_LEAF = {"P": CERTAIN, "leaf": ZERO, "leaves": 1, "mass": 2}


@claim(
    "active/forests/fixed-partitions/light-leaves",
    "Among L leaves, those with a mass below a weigh at most a·L together.",
    evidence=[Smt(without("a_mass").at(**_ONE_LEAF | {"mass": -1}), example=_ONE_LEAF)],
)
def light_leaves_are_rare(P: Expectation, leaf: Partition, leaves: Natural, mass: Real) -> Theorem:
    light = _is_light(P, leaf, leaves, mass)
    by = yield given(a_mass=mass >= 0).then(P(light) <= mass * leaves)

    def last(y: Value) -> Value:
        return indicator(leaf(y) == leaves - 1)

    others = 1, _is_light(P, leaf, leaves - 1, mass)
    with by.case(leaves == 0):
        average(by, P, light, 0, (0, light))
        by.conclude(P(light) <= 0, leaves == 0)
    with by.case(leaves > 0):
        fewer = by.have(by.induction(leaves=leaves - 1))
        with by.case(P(last) < mass):
            average(by, P, light, 0, others, (1, last))
            by.conclude(fewer, P(light) <= P(others[1]) + P(last), P(last) < mass)
        with by.case(P(last) >= mass):
            average(by, P, light, 0, others)
            by.conclude(fewer, P(light) <= P(others[1]), "a_mass")


def _have_unanimity(by: Proof, forest: Forest, estimates: Function, truth: Value) -> None:
    """If every tree is right, so is the forest, by either rule."""

    def wrong(trees: Value) -> Value:
        return total(0, trees, lambda tree: indicator(decide(estimates(tree)) != truth))

    def agree(trees: Value) -> Value:
        ballots = 2 * total(0, trees, forest.ballot(estimates))
        right = choose(truth == 1, ballots > trees, ballots <= trees)
        return all_of(wrong(trees) >= 0, implies(all_of(trees >= 1, wrong(trees) < 1), right))

    by.have_by_induction(0, forest.trees, agree)
    covered = indicator(forest.says(estimates) != truth) <= wrong(forest.trees)
    by.have(covered, since=[agree(forest.trees), forest.trees >= 1, is_bit(truth)], opaque=[truth])


def _use_one_tree(by: Proof, queries: Queries, n: Value, truth: Value) -> None:
    by.have_all(1, None, counts_the_votes(queries, n, Tally()))
    by.use(error_is_a_mean_over_labels, queries, n, truth, Tally())


def _covers(trees: Value, of_tree: Function, departs: Function, n: Value, x: Value) -> Function:
    def at(seed: Value) -> Value:
        chance, of_trees = departs(n, x, seed), total(0, trees, lambda b: of_tree(b, n, x, seed))
        shares = for_all(0, trees, lambda tree: is_share(of_tree(tree, n, x, seed)))
        return all_of(shares, is_share(chance), chance <= of_trees)

    return at


_ONE_QUERY = {"dist": ATOM, "run": ALWAYS, "forest": STUMP, "n": 1, "x": 0, "seed": 0}


@claim(
    "active/forests/fixed-partitions/bound",
    "A forest departs from the Bayes label with at most the sum of its trees' chances of doing so, "
    "whether it averages their estimates or takes their majority vote.",
    reading="So B trees have B times the bound of active/thm-6.1/wrong-vote.",
    evidence=[
        simulations.FOREST_KEEPS_THE_BOUND,
        Smt(
            without("some_trees").at(**_ONE_QUERY | {"forest": STUMP._replace(trees=0)}),
            example=_ONE_QUERY,
        ),
    ],
    bound=True,
)
def forests_err_only_if_a_tree_does(
    dist: AnyDistribution, run: AnyRun, forest: AnyForest, n: Natural, x: Real, seed: Real
) -> Theorem:
    of_tree = forest.dissent_of_trees(dist, run)
    by = yield given(chances=dist.has_chances(), some_trees=forest.trees >= 1).then(
        _covers(forest.trees, of_tree, forest.dissent(dist, run), n, x)(seed)
    )

    truth, queries = decide(dist.f(x)), partial(forest.queries, dist, run, n, x, seed)
    labels, wrong = run.queries(ZERO, dist.f, n, seed), forest.errs(dist, run, n, x, seed)

    def each(tree: Value, history: Value) -> Value:
        return errs(queries(tree), n, truth)(history)

    have_chances(by, dist, run, n, seed)
    with by.have_all(1, None, is_covered(wrong, forest.trees, each)) as history:
        _have_unanimity(by, forest, lambda tree: estimate(queries(tree), n, history), truth)
    by.apply(union_bound_over_labels, labels, n, wrong, forest.trees, each, Tally())
    means = total(0, forest.trees, lambda tree: over_labels(labels, n, partial(each, tree)))
    with by.term_by_term(means == total(0, forest.trees, lambda b: of_tree(b, n, x, seed))) as tree:
        _use_one_tree(by, queries(tree), n, truth)
    with by.have_all(0, forest.trees, lambda tree: is_share(of_tree(tree, n, x, seed))) as tree:
        by.use(error_is_a_chance, queries(tree), n, truth, Tally())


def _per_leaf(run: Run, leaves: IntSeries) -> Function:
    return lambda n: divide(run.s(n), leaves(n), 0)


def _has_few_leaves(forest: Forest, leaves: IntSeries, tree: Value) -> Value:
    return for_each_query(lambda n, x: in_range(forest.leaf(n, tree, x), 0, leaves(n)))


def _have_item_4(
    by: Proof, dist: Distribution, run: Run, forest: Forest, leaves: IntSeries, tree: Value
) -> None:
    """A test point lacks `plenty` only if its leaf is light, and light leaves are rare."""
    w, filling, numbered = forest.weight(tree), _per_leaf(run, leaves), by.fact("few_leaves", tree)
    by.fact("fair_draws", tree)
    with (
        by.have_all_reals(piles_up(dist, run, w)) as level,
        show_enough_weight(by, dist, run, w, constant(level)) as k,
    ):
        needed, ample = maximum(k, 2 * level), partial(plenty, dist, run, w, constant(level), k)

        def bound(n: Value) -> Value:
            return divide(needed, filling(n))

        by.use(reciprocal_vanishes, needed, filling)
        some = [tail_above(by, filling, 0)]
        with show_eventually(by, lambda n: abs(dist.P(ample(n)) - 1) <= bound(n), some) as n:
            leaf, s, mass = partial(forest.leaf, n, tree), run.s(n), divide(needed, run.s(n))
            by.fact(numbered, n, 0)
            scaled = all_of(s > 0, mass >= 0, mass * leaves(n) == bound(n))
            by.have(scaled, since=[filling(n) > 0, leaves(n) >= 1, needed >= 1], opaque=[needed])
            by.apply(light_leaves_are_rare, dist.P, leaf, leaves(n), mass)
            light = _is_light(dist.P, leaf, leaves(n), mass)
            with show_average(by, dist.P, ZERO, -1, (1, ample(n)), (1, light)) as x:
                by.fact(numbered, n, x)
                held = dist.P(w(n, x))
                by.have(implies(held >= mass, s * held >= needed), since=[s > 0], opaque=[needed])
        by.use(squeeze, lambda n: dist.P(ample(n)), 1, bound)


def _always_covers(trees: Value, of_tree: Function, departs: Function) -> Function:
    return lambda n, x: for_all_reals(_covers(trees, of_tree, departs, n, x))


def _vanishes(dist: Distribution, run: Run, of_tree: Function) -> Function:
    return lambda tree: tends_to(on_average(dist, run, partial(of_tree, tree)), 0)


_NO_ERRORS = {"dist": ATOM, "run": ALWAYS, "trees": 1, "of_tree": ZERO, "departs": ZERO}


@claim(
    "active/forests/fixed-partitions/many-trees",
    "Let a classifier depart from the Bayes label with at most the sum of a fixed number of "
    "chances. If the mean of each tends to 0, it is consistent.",
    evidence=[Smt(without("covered").at(**_NO_ERRORS | {"departs": ONE}), example=_NO_ERRORS)],
)
def right_trees_make_a_right_forest(
    dist: AnyDistribution, run: AnyRun, trees: Natural, of_tree: PerTree, departs: PerRun
) -> Theorem:
    by = yield given(
        chances=dist.has_chances(),
        covered=for_each_query(_always_covers(trees, of_tree, departs)),
        each_vanishes=for_all(0, trees, _vanishes(dist, run, of_tree)),
    ).then(reaches_bayes_risk(dist, run, departs))

    def of_one(tree: Value) -> Function:
        return on_average(dist, run, partial(of_tree, tree))

    def of_all(trees: Value) -> Function:
        return lambda n: total(0, trees, lambda tree: of_one(tree)(n))

    with by.have_by_induction(0, trees, lambda trees: tends_to(of_all(trees), 0)) as some:
        with by.case(some == 0), one_atom.show_steady(by, of_all(some), 0):
            pass
        with by.case(some > 0):
            by.fact("each_vanishes", some - 1)
            combine_limits(by, of_all(some), 0, (1, of_all(some - 1), 0), (1, of_one(some - 1), 0))

    # Take the mean of the sum over the seeds, and then over the test points.
    wrong = on_average(dist, run, departs)
    with show_eventually(by, lambda n: abs(wrong(n) - 0) <= of_all(trees)(n)) as n:

        def at_a_point(tree: Value, x: Value) -> Value:
            return run.E(partial(of_tree, tree, n, x))

        terms = at_a_point, lambda tree: of_one(tree)(n)
        with (
            by.have_all(0, trees, has_mean_below(dist.P, *terms)) as tree,
            by.have_all_reals(lambda x: is_share(at_a_point(tree, x))) as x,
            show_average(by, run.E, partial(of_tree, tree, n, x), 1, (0, ONE)) as seed,
        ):
            by.fact("covered", n, x, seed)
        with show_below_a_sum(
            by, dist.P, lambda x: run.E(partial(departs, n, x)), 1, trees, *terms
        ) as x:
            inner = (lambda b, seed: of_tree(b, n, x, seed)), (lambda b: at_a_point(b, x))
            with (
                by.have_all(0, trees, has_mean_below(run.E, *inner)) as tree,
                by.have_all_reals(lambda seed: is_share(of_tree(tree, n, x, seed))) as seed,
            ):
                by.fact("covered", n, x, seed)
            with show_below_a_sum(by, run.E, partial(departs, n, x), 1, trees, *inner) as seed:
                by.fact("covered", n, x, seed)
    by.use(squeeze, wrong, 0, of_all(trees))
    with show_bayes_risk(by, dist, run, departs) as (n, x, seed):
        by.fact("covered", n, x, seed)


def _one_leaf_fills(by: Proof) -> None:
    one_atom.have_counting_s(by)
    by.apply(counting_diverges, _per_leaf(ALWAYS, ONE))


def _fills_in_vain(by: Proof, dist: AnyDistribution) -> None:
    """At the `IRREGULAR` distribution the one tree is wrong, and so is the forest."""
    with one_atom.show_no_vanishing(
        by, on_average(dist, ALWAYS, loss(dist, STUMP.dissent(dist, ALWAYS)))
    ) as n:
        queries, wrong = STUMP.queries(dist, ALWAYS, n, 0, 0, 0), STUMP.errs(dist, ALWAYS, n, 0, 0)
        by.use(error_is_a_chance, queries, n, 1, Tally())
        _use_one_tree(by, queries, n, 1)
        by.apply(
            union_bound_over_labels,
            queries,
            n,
            errs(queries, n, 1),
            1,
            lambda _, h: wrong(h),
            Tally(),
        )
    _one_leaf_fills(by)


@claim(
    "active/forests/fixed-partitions",
    "Assume Regularity Condition 1 (no noise) or 2 (f is continuous, and almost never 1/2). Take a "
    "fixed number of trees whose leaves are fixed before sampling and shrink about each point, "
    "with at most L_n leaves to a tree and s_n/L_n → ∞. Whatever the base strategy, in query "
    "synthesis and on pools of m ≥ n independent points, the forest is consistent. That holds both "
    "for the mean of the trees' estimates and for their majority vote.",
    reading="Each tree is a histogram of all the labelled points, and an empty leaf estimates 0. "
    "This says nothing of trees that are grown on the sample, or of a number of trees that grows "
    f"with n. {POOL} {CONSISTENT}",
    evidence=[
        simulations.FOREST_RESISTS_THE_ADVERSARY,
        by_regularity(
            _one_leaf_fills,
            _fills_in_vain,
            "regularity",
            run=ALWAYS,
            pick=ZERO,
            forest=STUMP,
            leaves=ONE,
        ),
    ],
    limit=True,
)
def fixed_forests_are_consistent(
    dist: AnyDistribution, run: AnyRun, pick: Picks, forest: AnyForest, leaves: IntSeries
) -> Theorem:
    pool, is_a_pool = on_pool(run, pick), for_each_query(with_noise(run, pick))
    in_synthesis, on_a_pool = (
        reaches_bayes_risk(dist, each, forest.dissent(dist, each)) for each in (run, pool)
    )
    each_tree = partial(for_all, 0, forest.trees)
    by = yield given(
        chances=dist.has_chances(),
        regularity=is_regular(dist),
        some_trees=forest.trees >= 1,
        fair_draws=each_tree(lambda tree: samples_fairly(dist, run, forest.weight(tree))),
        leaves_shrink=each_tree(lambda tree: for_all_reals(closes_in(dist, forest.weight(tree)))),
        few_leaves=each_tree(partial(_has_few_leaves, forest, leaves)),
        leaves_fill=tends_to_infinity(_per_leaf(run, leaves)),
    ).then(all_of(in_synthesis, implies(is_a_pool, on_a_pool)))

    def fills(tree: Value) -> Value:
        return for_all_reals(piles_up(dist, run, forest.weight(tree)))

    by.apply(regular_laws_are_clear)
    with by.have_all(0, forest.trees, fills) as tree:
        _have_item_4(by, dist, run, forest, leaves, tree)
    settings = (
        (True, in_synthesis, run, weigh_the_draws),
        (is_a_pool, on_a_pool, pool, weigh_the_picks),
    )
    for case, goal, sample, weighing in settings:
        chances = forest.trees, forest.dissent_of_trees(dist, sample), forest.dissent(dist, sample)
        with by.have_if(case, goal):
            with by.have_all(0, forest.trees, _vanishes(dist, sample, chances[1])) as tree:
                w = forest.weight(tree)
                by.fact("leaves_shrink", tree)
                by.take(0, forest.trees, fills, tree)
                have_kept_draws(by, dist, run, w, 1, sample=sample, weighing=weighing)
                by.use(
                    local_votes_are_consistent,
                    dist,
                    sample,
                    uncurried(w),
                    1,
                    ONE,
                    drawn_weight(run, w),
                )
            with (
                show_each_query(by, _always_covers(*chances)) as (n, x),
                by.have_all_reals(_covers(*chances, n, x)) as seed,
            ):
                by.use(forests_err_only_if_a_tree_does, run=sample, n=n, x=x, seed=seed)
            by.use(right_trees_make_a_right_forest, dist, sample, *chances)

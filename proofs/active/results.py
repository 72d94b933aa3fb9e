"""The paper's main results. The steps of their proofs are in the folders below."""

from functools import partial

from learnlaws.proofs.active.attack.k_neighbours.property_1 import harmonic_root, share_of
from learnlaws.proofs.active.attack.k_neighbours.theorems import (
    BY_THE_ROOT,
    have_all_the_weight,
    keeps_all_the_weight,
    risks,
    the_root_is_beaten,
)
from learnlaws.proofs.active.attack.one_neighbour.bounds import RISK_BOUND
from learnlaws.proofs.active.attack.one_neighbour.theorems import (
    A_HISTOGRAM_SURVIVES,
    NEARLY_THE_WORST,
    limit,
)
from learnlaws.proofs.active.attack.steps.standing import ends_above, noisy_pools
from learnlaws.proofs.active.consistency import neighbours, noise_free, simulations
from learnlaws.proofs.active.consistency.condition_1 import (
    Guarantee,
    Weights,
    as_vectors,
)
from learnlaws.proofs.active.consistency.condition_2 import condition_2
from learnlaws.proofs.active.consistency.estimators import (
    BY_CELLS,
    histogram,
    histogram_is_consistent_without_noise,
    use_cells,
)
from learnlaws.proofs.active.consistency.hits import balls, samples_fairly
from learnlaws.proofs.active.consistency.neighbours import Chosen, always_nearest, neighbour_weights
from learnlaws.proofs.active.consistency.noisy import (
    BY_CONDITION_2,
    use_algorithm_3,
)
from learnlaws.proofs.active.consistency.pools import histogram_is_consistent_on_pools
from learnlaws.proofs.active.consistency.printed import (
    ANY_RUN,
    Row,
    is_algorithm_3,
    refute,
    risk_with_both_points,
    shrinks,
    two_points,
)
from learnlaws.proofs.active.consistency.regularity import regular_laws_are_clear
from learnlaws.proofs.active.consistency.vocabulary import (
    CONSISTENT,
    SYNTHESIS,
    AnyDistribution,
    AnyRun,
    Pairwise,
    curried,
    for_each_query,
    for_positive,
    is_consistent,
    risk,
)
from learnlaws.proofs.active.consistency.windows import bandwidth
from learnlaws.proofs.kernel import (
    Claim,
    IntSeries,
    Real,
    Reals,
    Series,
    Statement,
    Theorem,
    Witness,
    claim,
    given,
)
from learnlaws.proofs.lemmas.limits import identity
from learnlaws.proofs.textbook.harmonic import harmonic_number
from learnlaws.spec.active.measures import Measure
from learnlaws.spec.limits import tends_to, tends_to_infinity
from learnlaws.spec.logic import (
    Function,
    all_of,
    between,
    divide,
    for_all,
    for_all_reals,
    implies,
    length,
)


@claim(
    "active/thm-4.2",
    "Assume Regularity Condition 1. In query synthesis with s_n → ∞, the risk of a weighted "
    "averaging classifier that meets Condition 1 tends to 0, whatever the base strategy.",
    reading=f"{SYNTHESIS} g_n is an infimum over placements, of which the strategy's is one, so "
    "the statement takes any g_n that is at most the weight in the ball. Condition 1 may "
    "condition at each test point or over all of them, and balls are closed.",
    evidence=[simulations.NEAREST_KEEPS_ITS_BOUND, noise_free.BY_PURE_BALLS],
    limit=True,
    headline=True,
    finding="gap",
    shown_by=["active/thm-4.2/squared-error"],
)
def condition_1_gives_consistency(
    dist: AnyDistribution, run: AnyRun, weight: Weights, g: Guarantee, H: Series
) -> Theorem:
    by = yield given(
        regularity_1=dist.meets_regularity_1(),
        algorithm_3=for_positive(lambda r: samples_fairly(dist, run, balls(dist, r))),
        random_steps_diverge=tends_to_infinity(run.s),
        g_is_a_guarantee=noise_free.is_a_guarantee(dist, run, weight, g),
        **noise_free.condition_1(dist, run, g, H),
    ).then(tends_to(risk(dist, run, as_vectors(weight)), 0))

    by.use(noise_free.guarantees_give_consistency, query=run.query)


@claim(
    "active/prop-4.1/nearest",
    "Assume Regularity Condition 1. In query synthesis, k-NN with k_n/s_n → 0 is consistent, "
    "whatever the base strategy and however ties are broken.",
    reading=SYNTHESIS,
    evidence=[simulations.NEIGHBOURS_FIND_THE_REGIONS, neighbours.BY_FULL_BALLS],
    limit=True,
)
def nearest_is_consistent_without_noise(
    dist: AnyDistribution, run: AnyRun, chosen: Chosen, k: IntSeries
) -> Theorem:
    by = yield given(
        regularity_1=dist.meets_regularity_1(),
        algorithm_3=for_positive(lambda r: samples_fairly(dist, run, balls(dist, r))),
        random_steps_diverge=tends_to_infinity(run.s),
        counts=for_all(1, None, lambda n: k(n) >= 1),
        nearest=for_each_query(always_nearest(dist, run, chosen, k)),
        k_is_negligible=tends_to(lambda n: divide(k(n), run.s(n), 0), 0),
    ).then(tends_to(risk(dist, run, neighbour_weights(chosen, k)), 0))

    weight, g = neighbours.have_condition_1(by, dist, run, run, neighbours.count_the_draws)
    by.use(condition_1_gives_consistency, weight=weight, g=g, H=k)


classical_estimators_are_consistent = Claim(
    "active/prop-4.1",
    "Assume Regularity Condition 1 (no noise, and no mass on the boundary between the classes). "
    "In query synthesis, whatever the base strategy, k-NN is consistent if k_n/s_n → 0. So is the "
    "histogram if h_n → 0 and h_nᵈ·s_n → ∞.",
    parts=[histogram_is_consistent_without_noise, nearest_is_consistent_without_noise],
    limit=True,
    headline=True,
    finding="misprint",
    shown_by=["active/prop-4.1/threshold"],
)


@claim(
    "active/prop-5.1",
    "Assume Regularity Condition 2 (f is continuous, and almost never 1/2). In query synthesis, "
    "the histogram with h_n → 0 and h_nᵈ·s_n → ∞ is consistent, whatever the base strategy.",
    reading=f"{SYNTHESIS} {CONSISTENT}",
    evidence=[simulations.HISTOGRAM_RESISTS_THE_ADVERSARY, BY_CELLS],
    limit=True,
    headline=True,
    finding="gap",
    shown_by=["active/prop-5.1/chosen-labels"],
)
def histogram_is_consistent_with_noise(dist: AnyDistribution, run: AnyRun, h: Series) -> Theorem:
    by = yield given(
        chances=dist.has_chances(),
        regularity=dist.meets_regularity_2(),
        **bandwidth(dist, run, histogram(dist, h), h),
    ).then(is_consistent(dist, run, histogram(dist, h)))

    by.apply(regular_laws_are_clear)
    use_cells(by, dist, run, h)


one_neighbour_is_driven_to_the_worst_risk = limit(
    "active/thm-5.11",
    "Take pools of m uniform points on [0, 1], constant noise 0 < η < 1/2, n/m → 0 and p_i → 0. "
    "The attack (Algorithm 1 around Algorithm 2) drives the mean risk of 1-NN to 1 − η, where the "
    "best risk is η.",
    Measure.RISK,
    RISK_BOUND,
    reading="The theorem is printed with f(X) = Y, and its proof ends with f(X) ≠ Y. We read the "
    "latter: the printed form is this claim's false twin. It needs p_i → 0 and n/m → 0, and not "
    "that p_i never rises or that its sum diverges.",
    evidence=[NEARLY_THE_WORST],
    finding="misprint",
    headline=True,
)

a_histogram_survives_the_same_queries = Claim(
    "active/thm-5.11/histogram",
    "On the very queries that drive 1-NN to 1 − η, the mean risk of a histogram with h_n → 0 and "
    "h_n·s_n → ∞ tends to the best, η.",
    reading="Ours, not the paper's. It is the case of the histogram's consistency on pools in "
    "which the points are uniform, f is the constant η, and the base strategy is Algorithm 2.",
    parts=[histogram_is_consistent_on_pools],
    evidence=[A_HISTOGRAM_SURVIVES],
    limit=True,
)


@claim(
    "active/thm-5.12",
    "On the pools of Theorem 5.11, with constant noise and p_i = 1/i, some k_n → ∞ meets "
    "Condition 1 and still lets the attack drive the mean risk of k-NN to within any ε of 1 − η.",
    reading="We read f(X) ≠ Y for the printed f(X) = Y, as the proof ends. As in section 8, open "
    "points are those of Definition 8.1. The sequence is k_n = ⌊√s_n⌋, whatever ε is. It has "
    "Property 1, and meets Condition 1 with H_n = k_n: a ball that holds k_n of the n points has "
    "all the weight, so g_n is 1 throughout the event that the condition is given. "
    "The paper's proof has false steps, and ours takes another route.",
    evidence=[BY_THE_ROOT],
    limit=True,
    headline=True,
    finding="gap",
    shown_by=["active/prop-8.1", "active/thm-5.12/six-sets", "active/thm-5.12/late-budgets"],
)
def growing_k_does_not_help(
    m: IntSeries,
    eta: Real,
    distances: Reals,
    chosen: IntSeries,
    r: Real,
    *,
    of: Function = identity,
) -> Theorem:
    k = harmonic_root
    by = yield given(**noisy_pools(m, eta)).then(
        all_of(
            tends_to_infinity(k),
            tends_to(share_of(k, harmonic_number), 0),
            for_all(1, None, lambda n: between(1, k(n), n)),
            keeps_all_the_weight(distances, chosen, r, k(length(distances))),
            for_all_reals(ends_above(lambda n: of(risks(m, eta, k)(n)), 1 - eta)),
        )
    )

    have_all_the_weight(by, distances, chosen, r)
    the_root_is_beaten(by, m, eta)


@claim(
    "active/thm-6.1",
    "Under Regularity Condition 2, a classifier that meets Condition 2 as printed is consistent, "
    "whatever the base strategy.",
    reading="The defect is one omitted clause. Item 2 asks that supp_n(x) shrink, but not that it "
    "lie near x, as it does for every histogram and kernel. The witness has P_X uniform on {0, "
    "1}, and at each point only the other one votes. It meets item 4 in every run of Algorithm 3 "
    "with s_n → ∞, passive sampling included, and no run is consistent.",
    limit=True,
    headline=True,
    finding="false",
    repairs=["active/thm-6.1/repaired"],
)
def printed_condition_2_gives_consistency(f: Row, w: tuple[Row, Row]) -> Statement:
    dist, weight = two_points(f, w)
    items = condition_2(dist, ANY_RUN, weight, most=1)
    return given(
        chances=dist.has_chances(),
        regularity=dist.meets_regularity_2(),
        item_2=for_all_reals(partial(shrinks, dist, weight)),
        item_3=items["item_3"],
        item_4=implies(is_algorithm_3(dist, ANY_RUN, weight), items["item_4"]),
    ).then(
        is_consistent(dist, ANY_RUN, weight),
        risk_with_both_points=risk_with_both_points(dist, weight),
    )


Witness(f=(0, 1), w=((0, 1), (1, 0))).refutes(printed_condition_2_gives_consistency)(refute)


@claim(
    "active/thm-6.1/repaired",
    "Add one clause to Condition 2: supp_n(x) lies near x, so that the diameter of supp_n(x) ∪ "
    "{x} tends to 0. Then under Regularity Condition 2 the classifier is consistent, whatever the "
    "base strategy.",
    reading="Each query gets a fresh label, and f is almost never 1/2. Algorithm 3 is not a "
    f"hypothesis: item 4 is all that is asked of the random steps. {CONSISTENT}",
    evidence=[simulations.KERNEL_AVERAGES_THE_NOISE, BY_CONDITION_2],
    limit=True,
)
def repaired_condition_2_gives_consistency(
    dist: AnyDistribution, run: AnyRun, w: Pairwise, most: Real
) -> Theorem:
    by = yield given(
        chances=dist.has_chances(),
        regularity=dist.meets_regularity_2(),
        **condition_2(dist, run, curried(w), most),
    ).then(is_consistent(dist, run, curried(w)))

    by.apply(regular_laws_are_clear)
    use_algorithm_3(by, dist, run, curried(w), most)


the_domain_need_not_be_bounded = Claim(
    "active/remark-unbounded-domain",
    "Proposition 4.1, Theorem 4.2, Proposition 5.1 and Theorem 6.1 as repaired hold for any "
    "distribution on Rᵈ, bounded or not.",
    reading="Section 2 assumes a bounded domain, and says that many of the results extend beyond "
    "it by way of a ball with all but ε of the mass. None of these statements has a bound among "
    "its hypotheses. Only the count of cells needs that argument, which we make with a cube.",
    parts=[
        classical_estimators_are_consistent,
        condition_1_gives_consistency,
        histogram_is_consistent_with_noise,
        repaired_condition_2_gives_consistency,
    ],
    limit=True,
)

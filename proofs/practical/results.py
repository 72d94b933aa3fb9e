"""The paper's main results, in its order. Their lemmas are in the files beside this one."""

from learnlaws.proofs.kernel import (
    Claim,
    Enumeration,
    Int,
    Ints,
    Matrix,
    Real,
    Reals,
    Smt,
    Statement,
    Theorem,
    Witness,
    changing,
    claim,
    given,
)
from learnlaws.proofs.practical.conforming import (
    READING,
    Pairing,
    any_function,
    meets_definition,
    negated,
    sum_the_cases,
    unchanged,
)
from learnlaws.proofs.practical.hypotheses import fit_together, has_bits, is_query, is_training_set
from learnlaws.proofs.practical.local import (
    have_the_majority,
    have_the_mean,
    have_the_vote,
    picked,
    totals,
)
from learnlaws.proofs.practical.naive_bayes import (
    is_well_posed,
    small_tables,
    the_corrected_learner_is_bayes,
)
from learnlaws.proofs.practical.slack import (
    a_solution_of_svm_star_solves_the_svm,
    a_solution_of_the_svm_solves_svm_star,
)
from learnlaws.proofs.practical.theorem_1 import (
    svm_star_is_practical,
    the_printed_terms_are_practical,
)
from learnlaws.spec.learners import averaging
from learnlaws.spec.learners.naive_bayes import bayes_answers, practical_answers, total_dissent
from learnlaws.spec.learners.neighbours import are_nearest, nearest_weights
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import votes
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    entry,
    for_all,
    in_range,
    indicator,
    length,
    tabulate,
)
from learnlaws.spec.practical import algorithms, linear
from learnlaws.spec.practical.cases import Constant, observations
from learnlaws.spec.practical.linear import Linear


@claim(
    "practical/erm",
    "Empirical risk minimisation is a practical learner, and its Λ is the total absolute error.",
    reading=f"{READING} It holds for every class of functions. The loss is absolute, not squared.",
    evidence=[Smt(changing(altered=negated))],
    headline=True,
)
def erm_is_practical(
    X: Matrix,
    y: Reals,
    pairing: Pairing,
    lower: Reals,
    higher: Reals,
    *,
    altered: Function = unchanged,
) -> Theorem:
    f, sample, learner = any_function(pairing), Sample(X, y), altered(algorithms.erm())
    usual = learner.total_inconsistency(f, sample) == linear.erm_objective(f, sample)
    by = yield given(a_sample=is_training_set(sample)).then(
        all_of(meets_definition(learner, f, sample, lower, higher), usual)
    )

    sum_the_cases(
        by, learner, f, sample, lambda i: abs(sample.y(i) - f(sample.x(i))), lower, higher
    )


@claim(
    "practical/smoothing",
    "Local smoothing is a practical learner, and its one minimiser is the mean feedback of the "
    "counterparts.",
    reading=f"{READING} It holds however the counterparts are picked. The paper leaves the mean "
    "of none undefined, and we take 0.",
    evidence=[Smt(changing(altered=negated))],
    headline=True,
)
def smoothing_is_practical(
    X: Matrix,
    y: Reals,
    x0: Reals,
    marks: Ints,
    h: Real,
    lower: Reals,
    higher: Reals,
    *,
    altered: Function = unchanged,
) -> Theorem:
    sample, near = Sample(X, y), picked(marks)
    learner = altered(algorithms.smoothing(x0, lambda sample: observations(sample, near)))
    usual = averaging.weighted_mean(tabulate(sample.size, lambda i: indicator(near(i))), y)
    at_h, at_usual = (learner.total_inconsistency(Constant(value), sample) for value in (h, usual))
    by = yield given(a_sample=is_training_set(sample), a_query=is_query(sample, x0)).then(
        all_of(
            meets_definition(learner, Constant(h), sample, lower, higher),
            (at_h <= at_usual) == (h == usual),
        )
    )

    have_the_mean(by, sample, near)


@claim(
    "practical/knn",
    "On labels 0 and 1, k-NN is a practical learner: its minimiser is the majority label of the k "
    "nearest rows, and both labels if the vote is tied.",
    reading=f"{READING} It holds in every metric and for every way of breaking ties in distance, "
    "which the paper leaves open.",
    evidence=[Smt(changing(altered=negated))],
    headline=True,
)
def k_nearest_is_practical(
    X: Matrix,
    y: Reals,
    x0: Reals,
    distances: Reals,
    k: Int,
    marks: Ints,
    h: Real,
    lower: Reals,
    higher: Reals,
    *,
    altered: Function = unchanged,
) -> Theorem:
    sample, chosen = Sample(X, y), picked(marks)
    learner = altered(algorithms.k_nearest(x0, k, chosen))
    weights = nearest_weights(chosen, sample.size, k)
    of_zero, of_one = totals(learner, sample)
    by = yield given(
        a_sample=all_of(has_bits(sample), length(distances) == sample.size),
        a_query=is_query(sample, x0),
        a_hypothesis=algorithms.is_bit(h),
        enough_rows=between(1, k, sample.size),
        nearest=are_nearest(chosen, distances, k),
    ).then(
        all_of(
            meets_definition(learner, Constant(h), sample, lower, higher),
            (of_one < of_zero) == (averaging.classify(weights, y) == 1),
            (of_one == of_zero) == (2 * averaging.weighted_sum(weights, y) == 1),
        )
    )

    have_the_vote(by, sample, chosen, k)


@claim(
    "practical/tree",
    "On labels 0 and 1, a decision tree is a practical learner: its minimisers are the labels "
    "with most votes in the query's leaf.",
    reading=f"{READING} It holds however the tree was grown. The paper does not say what an empty "
    "leaf gives, and a greedy tree has none.",
    evidence=[Smt(changing(altered=negated))],
    headline=True,
)
def tree_is_practical(
    X: Matrix,
    y: Reals,
    x0: Reals,
    leaf: Ints,
    h: Real,
    lower: Reals,
    higher: Reals,
    *,
    altered: Function = unchanged,
) -> Theorem:
    sample, learner = Sample(X, y), altered(algorithms.tree(x0, leaf=leaf))
    of_zero, of_one = totals(learner, sample)
    zeros, ones = votes(sample, leaf, 0), votes(sample, leaf, 1)
    by = yield given(
        a_sample=has_bits(sample),
        a_query=is_query(sample, x0),
        a_hypothesis=algorithms.is_bit(h),
        rows=for_all(0, length(leaf), lambda i: in_range(entry(leaf, i), 0, sample.size)),
        not_empty=length(leaf) >= 1,
    ).then(
        all_of(
            meets_definition(learner, Constant(h), sample, lower, higher),
            (of_one <= of_zero) == (ones >= zeros),
            (of_zero <= of_one) == (zeros >= ones),
        )
    )

    have_the_majority(by, sample, leaf)


@claim(
    "practical/naive-bayes",
    "Section 7's learner gives the answers of Naive Bayes.",
    reading="The learner does meet Definition 2. But the claim fails even in its weakest form, "
    "that it shares an answer with Naive Bayes. They agree for one feature, or for classes of "
    "equal size. The smallest table repeats a row's features, and the stored witness does not. A "
    "value that no row has makes μ 0/0, and is left out of the claim.",
    evidence=[
        Enumeration(small_tables, over="tables of up to {} cells, smallest first", up_to=9),
        Witness(X=((0, 0, 0), (0, 0, 1), (0, 1, 0)), y=(0, 1, 1), x0=(0, 0, 0)),
    ],
    finding="false",
    repairs=[the_corrected_learner_is_bayes.id],
    headline=True,
)
def section_7_is_naive_bayes(X: Matrix, y: Reals, x0: Reals) -> Statement:
    sample = Sample(X, y)
    papers, bayes = practical_answers(sample, x0), bayes_answers(sample, x0, alpha=0)
    return given(well_posed=is_well_posed(sample, x0)).then(
        bool(papers & bayes),
        section_7=papers,
        naive_bayes=bayes,
        total_inconsistency=[total_dissent(sample, x0, c) for c in (0, 1)],
    )


svm_and_svm_star_are_equivalent = Claim(
    "practical/lemma-1",
    "For w > 0, the problems Linear SVM and Linear SVM* have the same solutions, at every size "
    "and dimension.",
    parts=[a_solution_of_svm_star_solves_the_svm, a_solution_of_the_svm_solves_svm_star],
    headline=True,
)


svm_is_practical = Claim(
    "practical/thm-1",
    "For w > 0, a learner that solves the linear SVM problem is a practical learner.",
    reading=f"{READING} The paper has Y = {{−1, 1}} and a real-valued f, and the theorem holds in "
    "both readings of that. With the hypothetical cases ⟨x, sign f(x)⟩, the paper's own proof "
    "stands (`thm-1/sign`). With ⟨x, f(x)⟩ and Y = ℝ, it takes another counterpart "
    "(`thm-1/repaired`).",
    parts=[svm_and_svm_star_are_equivalent, the_printed_terms_are_practical, svm_star_is_practical],
    headline=True,
)


@claim(
    "practical/svr",
    "Linear support vector regression is a practical learner, and its Λ is the SVR criterion.",
    reading=READING,
    evidence=[Smt(changing(altered=negated))],
    headline=True,
)
def svr_is_practical(
    X: Matrix,
    y: Reals,
    epsilon: Real,
    lam: Real,
    b: Reals,
    a: Real,
    lower: Reals,
    higher: Reals,
    *,
    altered: Function = unchanged,
) -> Theorem:
    f, sample, learner = Linear(b, a), Sample(X, y), altered(algorithms.svr(epsilon, lam))
    usual = learner.total_inconsistency(f, sample) == linear.svr_objective(f, sample, epsilon, lam)
    by = yield given(
        a_sample=all_of(is_training_set(sample), fit_together(sample, f)),
        parameters=all_of(epsilon >= 0, lam > 0),
    ).then(all_of(meets_definition(learner, f, sample, lower, higher), usual))

    def loss(i: Int) -> Value:
        return linear.beyond_tube(sample.y(i) - f(sample.x(i)), epsilon)

    sum_the_cases(by, learner, f, sample, loss, lower, higher)

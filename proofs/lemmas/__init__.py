"""The library: lemmas that mention no paper, for `by.use` and `by.apply`."""

from learnlaws.proofs.lemmas.hoeffding import are_trials, hoeffdings_inequality, moment_of_trials
from learnlaws.proofs.lemmas.limits import (
    diverges_by_comparison,
    limit_is_linear,
    limit_keeps_order,
    reciprocal_vanishes,
    squeeze,
)
from learnlaws.proofs.lemmas.powers import powers_are_positive, powers_decay, powers_grow
from learnlaws.proofs.lemmas.probability import (
    chance,
    is_distribution,
    jensen,
    markov,
    mean,
    mean_is_monotone,
    union_bound,
)
from learnlaws.proofs.lemmas.products import (
    equal_factors_give_equal_products,
    product_is_monotone,
    product_is_positive,
)
from learnlaws.proofs.lemmas.reals import exp_is_below_its_chord, hoeffdings_lemma, young
from learnlaws.proofs.lemmas.sums import (
    equal_terms_give_equal_sums,
    sum_bounds_each_term,
    sum_is_linear,
    sum_is_monotone,
    sum_is_non_negative,
    sum_is_positive,
    sum_of_a_constant,
    sum_splits,
    sum_telescopes,
    sums_swap,
)
from learnlaws.proofs.lemmas.vectors import cauchy_schwarz, inner, squares_are_non_negative

__all__ = [
    "are_trials",
    "cauchy_schwarz",
    "chance",
    "diverges_by_comparison",
    "equal_factors_give_equal_products",
    "equal_terms_give_equal_sums",
    "exp_is_below_its_chord",
    "hoeffdings_inequality",
    "hoeffdings_lemma",
    "inner",
    "is_distribution",
    "jensen",
    "limit_is_linear",
    "limit_keeps_order",
    "markov",
    "mean",
    "mean_is_monotone",
    "moment_of_trials",
    "powers_are_positive",
    "powers_decay",
    "powers_grow",
    "product_is_monotone",
    "product_is_positive",
    "reciprocal_vanishes",
    "squares_are_non_negative",
    "squeeze",
    "sum_bounds_each_term",
    "sum_is_linear",
    "sum_is_monotone",
    "sum_is_non_negative",
    "sum_is_positive",
    "sum_of_a_constant",
    "sum_splits",
    "sum_telescopes",
    "sums_swap",
    "union_bound",
    "young",
]

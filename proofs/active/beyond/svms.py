"""Section 7 expects SVMs to fall as k-NN does. They do, at a large C and to another adversary."""

from learnlaws.proofs.active.beyond.attacks import RISKS, Algorithm2, Strider, risks
from learnlaws.proofs.active.beyond.learners import SVM, Neighbours
from learnlaws.proofs.kernel import Claim, MonteCarlo

N, RUNS = 150, 44
GAMMA, STRIDER = 10_000, Strider(stride=0.003, gap=0.1)

FIRM = risks(SVM(GAMMA, C=10), STRIDER, N)
SOFT = risks(SVM(GAMMA, C=1), STRIDER, N)

the_default_withstands_algorithm_2 = Claim(
    "active/svm/attack",
    "After 150 queries of Algorithm 2, at η = 0.2 and p_i = 1/i, scikit-learn's default SVM has a "
    "mean risk of at most 0.22.",
    reading="Its kernel is too wide to tell a 0 from the 1s that hide it. That is no guarantee: "
    "see `svm/aimed-attack`.",
    evidence=[
        MonteCarlo(
            "the SVM's risk",
            risks(SVM(), Algorithm2(), N),
            runs=RUNS,
            at_most=0.22,
            values_in=RISKS,
            control=("1-NN on the same queries", risks(Neighbours(), Algorithm2(), N)),
        )
    ],
)

a_firm_margin_falls = Claim(
    "active/svm/aimed-attack",
    "After 150 queries of an adversary that hides each 0 by steps of 0.003, at η = 0.2 and "
    "p_i = 1/i, the SVM with γ = 10⁴ has a mean risk of at least 0.55 at C = 10, and at most 0.25 "
    "at C = 1.",
    reading="The adversary is Algorithm 2 at a scale that the kernel can see. It halves gaps down "
    "to 0.1, and wastes its other queries on one point. A search found it.",
    evidence=[
        MonteCarlo(
            "the risk at C = 10",
            FIRM,
            runs=RUNS,
            at_least=0.55,
            values_in=RISKS,
            control=("C = 1", SOFT),
        ),
        MonteCarlo(
            "the risk at C = 1",
            SOFT,
            runs=RUNS,
            at_most=0.25,
            values_in=RISKS,
            control=("C = 10", FIRM),
        ),
    ],
)

vanishing_influence_is_not_enough = Claim(
    "active/svm/bounded-influence",
    "Under the same attack, the SVM with γ = 10⁴ and C = 10 still has a mean risk of at least 0.55 "
    "if it must keep max α_i ≤ B_n·Σ α_i, with B_n = 4/n.",
    reading="Section 7 suggests this constraint, for some B_n → 0. At 4/n it seldom binds, so "
    "these are nearly the runs of `svm/aimed-attack`: under noise the box α_i ≤ C already spreads "
    "the weight that thinly. The 1s hold half of Σ α_i and are about ηn points, so no B_n much "
    "below 2.5/n leaves any α but 0. Near that floor the constraint does bind, and lowers the "
    "risk. So B_n → 0 is not enough, but this does not show that no B_n helps.",
    evidence=[
        MonteCarlo(
            "the risk with the constraint",
            risks(SVM(GAMMA, C=10, bound=4 / N), STRIDER, N),
            runs=RUNS,
            at_least=0.55,
            values_in=RISKS,
            control=("no constraint, and C = 1", SOFT),
        )
    ],
)

"""Section 7 expects forests to be as safe as histograms. It depends on the size of their leaves."""

from learnlaws.proofs.active.beyond.attacks import RISKS, Algorithm2, risks
from learnlaws.proofs.active.beyond.learners import Forest
from learnlaws.proofs.kernel import Claim, MonteCarlo
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler

RUNS = 32


def attacked(leaf: int) -> Sampler:
    return risks(Forest(leaf, trees=5), Algorithm2(k=3), n=1000)


LARGE_LEAVES = "leaves of 20", attacked(20)

small_leaves_fall = Claim(
    "active/forests/attack",
    "After 1,000 queries of Algorithm 2 with k = 3, at η = 0.2 and p_i = 1/i, a random forest of 5 "
    "trees has a mean risk of at least 0.75 if they are fully grown, at least 0.6 with leaves of "
    "5 points, and at most 0.22 with leaves of 20.",
    reading="The forest is scikit-learn's, with `min_samples_leaf`, and with its thresholds at the "
    "true midpoints and not rounded to float32. The pool has 10⁹ points. The size of leaf that "
    "resists grows with n, since a longer run can afford a larger k.",
    evidence=[
        MonteCarlo(
            "the risk with fully grown trees",
            attacked(1),
            runs=RUNS,
            at_least=0.75,
            values_in=RISKS,
            control=LARGE_LEAVES,
        ),
        MonteCarlo(
            "the risk with leaves of 5",
            attacked(5),
            runs=RUNS,
            at_least=0.6,
            values_in=RISKS,
            control=LARGE_LEAVES,
        ),
        MonteCarlo(
            "the risk with leaves of 20",
            attacked(20),
            runs=RUNS,
            at_most=0.22,
            values_in=RISKS,
            control=("leaves of 5", attacked(5)),
        ),
    ],
)

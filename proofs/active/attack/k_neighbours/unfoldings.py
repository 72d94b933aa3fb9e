"""The recursions by which solvers know the rest of a run against k-NN."""

from learnlaws.proofs.kernel import Int, Ints, Real, Reals, Series, unfolding
from learnlaws.spec.active import k_run_means

UNDER_WAY = Reals, Ints, Int, Int, Real, Series, Int
"""The sorts of the pool, the state, the step, n, η, p and k."""


risk_averages_the_next_step = unfolding(
    "active/thm-5.12/expected-risk",
    "The expected risk of k-NN at the end of a run is the average, over the next query and its "
    "label, of the same one step later.",
    of=k_run_means.final_risk,
    sorts=UNDER_WAY,
)

return_averages_the_next_step = unfolding(
    "active/prop-8.2/chance-of-return",
    "The chance that k-NN's open points return to 0 is 1 once they have, and until then the "
    "average of the same chance one step later.",
    of=k_run_means.chance_of_return,
    sorts=UNDER_WAY,
)

calm_averages_the_next_step = unfolding(
    "active/lemma-8.5/calm-steps",
    "The chance that a run ends with at most 6 open points is the average, over the next query and "
    "its label, of the same chance one step later.",
    of=k_run_means.chance_of_calm,
    sorts=UNDER_WAY,
)

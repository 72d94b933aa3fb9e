"""The laws by which solvers know the rest of a run against k-NN, each held to its computation."""

from typing import Any

from hypothesis import strategies as st

from learnlaws.proofs.active.attack.instances import NEIGHBOURS, NOISE, falling, grid, situations
from learnlaws.proofs.kernel import Int, Ints, Property, Real, Reals, Series
from learnlaws.proofs.lemmas.laws import law
from learnlaws.spec.active import prospects
from learnlaws.spec.active.pool import read_state

UNDER_WAY = Reals, Ints, Int, Int, Real, Series, Int
"""The sorts of the pool, the state, the step, n, η, p and k."""


@st.composite
def last_steps(draw: st.DrawFn) -> dict[str, Any]:
    step = draw(st.integers(0, 4))
    rest = {"step": step, "n": step + draw(st.sampled_from((1, 1, 2, 0))), "p": falling}
    return {**draw(situations(6)), **rest, "eta": draw(NOISE), "k": draw(NEIGHBOURS)}


@st.composite
def nearly_crowded(draw: st.DrawFn) -> dict[str, Any]:
    """The last step from 4 or 5 open points, which the smallest pools cannot hold."""
    state = read_state(draw(st.sampled_from(("?0??0????", "?0?0?0?0?", "?1??0??1?"))))
    rest = {"step": 0, "n": 1, "eta": draw(NOISE), "p": falling, "k": draw(NEIGHBOURS)}
    return {"pool": grid(len(state)), "state": state, **rest}


risk_averages_the_next_step = law(
    "active/thm-5.12/expected-risk",
    "The expected risk of k-NN at the end of a run is the average, over the next query and its "
    "label, of the same one step later.",
    of=prospects.final_risk,
    sorts=UNDER_WAY,
    evidence=[Property(last_steps(), cases=40)],
)

return_averages_the_next_step = law(
    "active/prop-8.2/chance-of-return",
    "The chance that k-NN's open points return to 0 is 1 once they have, and until then the "
    "average of the same chance one step later.",
    of=prospects.chance_of_return,
    sorts=UNDER_WAY,
    evidence=[Property(last_steps(), cases=40)],
)

calm_averages_the_next_step = law(
    "active/lemma-8.5/calm-steps",
    "The mean number of steps with few open points counts this one, and the average of the same "
    "number one step later.",
    of=prospects.calm_steps,
    sorts=UNDER_WAY,
    evidence=[Property(last_steps(), cases=20), Property(nearly_crowded(), cases=12)],
)

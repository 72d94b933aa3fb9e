"""The step of section 9.3 that cites Kolchin, Sevastyanov and Chistyakov, from first principles."""

from fractions import Fraction

from learnlaws.proofs.active.averaging.schedule import are_chances
from learnlaws.proofs.kernel import Int, Real, Series, Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.limits import ONE
from learnlaws.proofs.textbook.elementary import (
    exp_turns_sums_into_products,
)
from learnlaws.spec.logic import Value, all_of, exp, product, total

ONE_STEP = {"n": 1, "p": ONE, "volume": Fraction(1, 2), "epsilon": 1}


@claim(
    "active/histogram-iff/kolchin",
    "If X is uniform, a cell of volume v ≤ ε/(1 + ε) gets no random point in n steps with "
    "chance at least exp(−(1 + ε)·v·s_n).",
    reading="The paper has v = h_nᵈ, and n large. Step i puts a random point in the cell with "
    "chance p_i·v, independently of the others, so the chance is the product of 1 − p_i·v. The "
    "theorem that it cites, on the normal distribution of the number of empty cells, is not "
    "needed, and nor is its bound on h_nᵈ·s_n.",
    evidence=[Smt(without("a_small_cell").at(**ONE_STEP | {"volume": 1}), example=ONE_STEP)],
)
def cells_stay_empty(n: Int, p: Series, volume: Real, epsilon: Real) -> Theorem:
    def empty(n: Int) -> Value:
        return product(1, n + 1, lambda i: 1 - p(i) * volume)

    def exponent(n: Int) -> Value:
        return -(1 + epsilon) * volume * total(1, n + 1, p)

    by = yield given(
        a_run=all_of(n >= 0, are_chances(p, n + 1), volume >= 0, epsilon > 0),
        a_small_cell=(1 + epsilon) * volume <= epsilon,
    ).then(empty(n) >= exp(exponent(n)))

    with by.case(n == 0):
        by.have(exponent(n) == 0, since=[total(1, n + 1, p) == 0])
    with by.case(n > 0):
        hit, before = p(n) * volume, by.induction(n=n - 1)
        step = (1 + epsilon) * hit
        signs = by.fact(are_chances(p, n + 1), n), volume >= 0, epsilon > 0, "a_small_cell"
        by.have(all_of(hit <= 1, (1 - hit) * (1 + step) >= 1), since=signs)
        by.have(exp(step) >= 1 + step, since=[], opaque=[step])
        sums = total(1, n + 1, p) == total(1, n - 1 + 1, p) + p(n)
        by.have(exponent(n - 1) == exponent(n) + step, since=[sums])
        splits = by.use(exp_turns_sums_into_products, exponent(n), step, exponent(n - 1))
        facts = hit <= 1, (1 - hit) * (1 + step) >= 1, exp(step) >= 1 + step, exp(exponent(n)) > 0
        by.conclude(
            before, splits, *facts, empty(n) == empty(n - 1) * (1 - hit), opaque=[hit, step]
        )

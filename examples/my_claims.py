"""Two textbook claims, one true and one false: `learnlaws audit --file examples/my_claims.py`."""

from fractions import Fraction

from learnlaws.proofs.kernel import Int, Proof, Real, Smt, Verdict, Witness, claim, given, without
from learnlaws.spec.logic import power


def bernoulli(x, n):
    return power(1 + x, n) >= 1 + n * x


@claim(
    "mine/bernoulli",
    "(1 + x)^n ≥ 1 + n·x for every x and every whole n.",
    evidence=[Witness(x=Fraction(-4), n=3)],
    expected=Verdict.REFUTED,
    finding="false",
    repairs=["mine/bernoulli/repaired"],
)
def for_every_x(x: Real, n: Int):
    return given(a_count=n >= 0).then(bernoulli(x, n), left=power(1 + x, n), right=1 + n * x)


@claim("mine/bernoulli/repaired", "(1 + x)^n ≥ 1 + n·x for every x ≥ −1 and every whole n.")
def from_minus_one(x: Real, n: Int):
    return given(a_count=n >= 0, not_too_low=x >= -1).then(bernoulli(x, n))


@Smt(twin=without("not_too_low"), decreasing=lambda n: n).proves(from_minus_one)
def _(by: Proof, x: Real, n: Int):
    by.induction(n=n - 1)

"""Two textbook claims, one true and one false: `learnlaws audit --file examples/my_claims.py`."""

from learnlaws.proofs.kernel import Int, Real, Verdict, claim, given
from learnlaws.spec.logic import power


def bernoulli(x, n):
    return power(1 + x, n) >= 1 + n * x


@claim(
    "mine/bernoulli",
    "(1 + x)^n ≥ 1 + n·x for every x and every whole n.",
    expected=Verdict.REFUTED,
    finding="false",
    repairs=["mine/bernoulli/repaired"],
)
def for_every_x(x: Real, n: Int):
    return given(a_count=n >= 0).then(bernoulli(x, n), left=power(1 + x, n), right=1 + n * x)


@claim("mine/bernoulli/repaired", "(1 + x)^n ≥ 1 + n·x for every x ≥ −1 and every whole n.")
def from_minus_one(x: Real, n: Int):
    by = yield given(a_count=n >= 0, not_too_low=x >= -1).then(bernoulli(x, n))
    by.induction(n=n - 1)

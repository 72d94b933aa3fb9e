"""The proofs run the specs' own functions, so a slip in a spec must break its proof."""

import pytest

from learnlaws.proofs.convex import duality, fenchel_young
from learnlaws.proofs.kernel import Verdict
from learnlaws.spec.convex import (
    EpsilonInsensitive,
    Hinge,
    Penalty,
    Pinball,
    Squared,
)
from learnlaws.spec.practical import LinearProblem
from tests.kernel.samples import derivation_of


@pytest.mark.parametrize(
    ("kind", "name", "slip", "claim"),
    [
        (Squared, "softness", 0, fenchel_young.squared),
        (
            Pinball,
            "limits",
            lambda self, y: ((1, 1 - self.q), (-1, self.q)),
            fenchel_young.quantile,
        ),
        (Hinge, "limits", lambda self, y: ((y, 1),), fenchel_young.hinge),
        pytest.param(
            LinearProblem, "imbalance", lambda self, u: 0, duality.hinge, marks=pytest.mark.slow
        ),
        (EpsilonInsensitive, "gain", lambda self, y, u: u * y, fenchel_young.tube),
        (
            Penalty,
            "allows",
            lambda self, pull: pull <= self.l1,
            fenchel_young.penalty_covers_the_pull,
        ),
    ],
)
def test_a_slip_in_a_conjugate_breaks_a_proof(monkeypatch, kind, name, slip, claim):
    monkeypatch.setattr(kind, name, slip)
    outcome = derivation_of(claim)
    assert outcome.verdict is not Verdict.PROVED
    assert ": a step " in outcome.summary

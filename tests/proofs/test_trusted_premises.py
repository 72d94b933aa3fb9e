"""Falsehoods that would follow if a law or a textbook result applied too widely."""

from fractions import Fraction

import pytest

from learnlaws.proofs.active.attack.k_neighbours.uniform_bound import the_mean_risk_is_bounded
from learnlaws.proofs.active.attack.one_neighbour.means import means_are_near_the_ideal
from learnlaws.proofs.catalogue import catalogue
from learnlaws.proofs.kernel import Int, Real, given
from learnlaws.proofs.kernel.claims import Claim, Unsound
from learnlaws.proofs.kernel.derivation import NotProved, Record, derive
from learnlaws.proofs.kernel.statements import arbitrary, on_terms, variables
from learnlaws.proofs.tactics.guards import as_rules, own_steps
from learnlaws.proofs.textbook import spacings
from learnlaws.spec.logic import divide, entry, floor, minimum, tabulate

LAWS = [id for id, claim in catalogue().items() if claim.kind == "unfolding"]


def derived(statement, steps=None):
    """The record of a derivation, with no twin or example to stand in its way."""
    claim = statement if isinstance(statement, Claim) else Claim("false", "False.", statement)
    record = Record(claim, arbitrary(claim.formal), unfoldings=0)
    with on_terms():
        said = claim.formal(**record.variables)
        derive(record, said.premise, said.conclusion, as_rules(steps))
    return record


@pytest.mark.parametrize("id", LAWS)
def test_a_law_declares_the_sort_of_each_variable(id):
    assert variables(catalogue()[id].formal)


def test_a_state_of_negative_length_shows_nothing():
    def statement(m: Int):
        return given().then(m >= -1)

    def steps(by, m):
        by.use(catalogue()["active/def-5.4/training-set"], tabulate(m, lambda _: 0), -1)

    with pytest.raises(NotProved):
        derived(statement, steps)


def test_half_a_step_shows_nothing():
    """The two chances agree on the integers, so a solver takes them for one function."""

    def statement(x: Real):
        return given().then(x != Fraction(1, 2))

    def steps(by, x):
        def one(_):
            return 1

        for chance in (lambda i: i, floor):
            for tally in ((x, 1, 0, 0), (x + 1, 2, 0, 1), (x + 1, 3, 1, 1)):
                law = catalogue()["active/thm-6.1/one-query"]
                by.use(law, 1, 1, *tally, one, one, chance, one, one)

    with pytest.raises(Unsound, match="expected an integer"):
        derived(statement, steps)


def test_an_unbounded_function_of_uniform_points_is_given_no_mean():
    """That of min(1/X, K) is 1 + log K, so no number bounds it for every K."""

    def reciprocal(pool):
        return divide(1, entry(pool, 0))

    def statement(m: Int, cap: Real):
        capped = spacings.uniform_mean(m, lambda pool: minimum(reciprocal(pool), cap))
        return given(some_points=m >= 1).then(capped <= spacings.uniform_mean(m, reciprocal))

    def steps(by, m, cap):
        def g(seed):
            return reciprocal(spacings.sorted_sample(m, seed))

        bound = abs(cap) + 1
        terms = 1, lambda w: minimum(g(w), cap), 0, 1, g, 0, lambda w: 0, bound
        by.use(spacings.uniform_means_keep_bounds, m, *terms)

    with pytest.raises(NotProved):
        derived(statement, steps)


def test_samples_of_two_sizes_do_not_share_their_seeds():
    """Their finite samples do not, and a lemma may be applied to those."""

    def statement(m: Int, n: Int):
        first, second = (spacings._over_seeds(size, abs) for size in (m, n))
        return given().then(first == second)

    assert spacings._over_seeds(1, abs) != spacings._over_seeds(3, abs)
    with pytest.raises(NotProved):
        derived(statement)


@pytest.mark.parametrize("claim", [means_are_near_the_ideal, the_mean_risk_is_bounded])
def test_solvers_know_the_mean_over_uniform_pools_only_from_the_textbook(claim, monkeypatch):
    """Were the finite samples in the derivation, it would not be about the integral."""
    monkeypatch.setattr(spacings, "typical_pools", None)
    [proof] = (each for each in claim.evidence if each.method == "smt")
    assert {
        used.id for used in derived(claim, proof.steps or own_steps).uses if used.kind != "result"
    } == {
        "textbook/uniform-samples",
        "textbook/uniform-spacings",
    }

"""Where a spec takes another route for a solver's term, both routes mean the same."""

from itertools import product

import z3

from learnlaws.proofs.kernel.symbolic.terms import Term, condition
from learnlaws.spec.active import attack, pool
from learnlaws.spec.active.measures import Measure, measured
from tests.spec.active.plain import ETA, attacked_ranks, coded, grid, uneven


def has_value(function, at, value):
    """Whether the solver finds that function(x) is `value` where x is `at`."""
    x, solver = Term(z3.Int("x")), z3.SimpleSolver()
    solver.add(condition(x == at), condition(function(x) != value))
    return solver.check() == z3.unsat


def test_a_run_of_ones_of_unknown_length():
    state = "01110"
    for first, size in product((0, 1, 2), (0, 1, 3)):
        wanted = state[first : first + size] == "1" * size
        assert has_value(lambda x, at=first: pool.are_ones(coded(state), at, x), size, wanted)


def test_a_run_of_known_length_needs_no_quantifier():
    assert "forall" not in condition(pool.are_ones((1, 1), Term(z3.Int("x")), 2)).sexpr()


def test_algorithm_2_with_an_unknown_label():
    for label, rank in product((0, 1), (1, 2)):
        wanted = rank in attacked_ranks(grid(3), f"{label}??")
        assert has_value(
            lambda x, r=rank: attack.may_choose(grid(3), (x, -1, -1), r), label, wanted
        )


def test_an_unknown_measure():
    rest = uneven(5), coded("110?1"), ETA
    for measure in Measure:
        assert has_value(lambda x: measured(x, *rest), int(measure), measured(measure, *rest))

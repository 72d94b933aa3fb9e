"""No random statement gets a verdict that its truth contradicts."""

from collections import Counter
from contextlib import contextmanager, nullcontext
from typing import get_type_hints

import pytest
import z3

from learnlaws.proofs.kernel import Verdict, exactness, statements
from learnlaws.proofs.kernel.claims import Outcome
from learnlaws.proofs.kernel.evidence import smt
from learnlaws.proofs.kernel.symbolic import memory, outlines
from learnlaws.proofs.tactics import automatic
from learnlaws.spec import logic
from tests.kernel.random_statements import trials
from tests.kernel.random_statements.trials import Traps, trial, verdicts, wrong

BATCH = 250
NONE = Traps(unlike=0, rounding=0, declarations=0, trust=0)


@contextmanager
def decimals_printed():
    z3.set_param("pp.decimal", True)
    try:
        yield
    finally:
        z3.set_param("pp.decimal", False)


def assert_none_is_wrong(seeds):
    given = Counter()
    for seed in seeds:
        with decimals_printed() if seed % 2 else nullcontext():
            found = verdicts(case := trial(seed, Traps()))
        assert not wrong(case, found), f"seed {seed}: {case.text}"
        given.update(found.values())
    # A kernel that said `open` to everything would never be wrong.
    assert given[Verdict.PROVED] > len(seeds) / 4
    assert given[Verdict.REFUTED] > len(seeds) / 10


@pytest.mark.parametrize("first", range(0, 120, 40))
def test_a_few_statements(first):
    assert_none_is_wrong(range(first, first + 40))


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 10_000, BATCH))
def test_ten_thousand_statements(first):
    assert_none_is_wrong(range(first, first + BATCH))


def test_every_connective_is_drawn():
    text = "".join(trial(seed, Traps()).text.split(".then")[1] for seed in range(300))
    assert [name for name in logic.__all__ if f"{name}(" not in text] == []


def without_runs_on_numbers(patch):
    patch.setattr(smt, "require_agreement", lambda *_: None)


def with_zero_outside_a_domain(patch):
    patch.setattr(logic, "outside", lambda cause: 0)


def with_one_for_a_negative_power(patch):
    patch.setitem(trials.NAMES, "power", lambda x, n: logic.power(x, logic.maximum(n, 0)))


def without_the_watcher(patch):
    patch.setattr(exactness.Watcher, "_object_to", lambda *_: None)


def with_sorted_constants(patch):
    patch.setattr(statements, "annotations", lambda said: get_type_hints(said, include_extras=True))
    patch.setattr(statements, "require_declared", lambda *_: None)


def with_shown_conditions(patch):
    patch.setattr(statements, "_is_condition", lambda value: False)


def with_unread_types(patch):
    patch.setattr(statements, "require_declared", lambda *_: None)


def without_the_challenge(patch):
    nothing_found = Outcome("witness", Verdict.OPEN, "not tried", inconclusive=True)
    patch.setattr(automatic.Search, "examine", lambda *_: nothing_found)


def with_terms_named_by_their_text(patch):
    without_runs_on_numbers(patch)  # which would often catch it as well
    patch.setattr(outlines, "digest", lambda node: node.sexpr())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bring_back", "traps"),
    [
        (without_runs_on_numbers, NONE._replace(unlike=0.3)),
        (with_zero_outside_a_domain, NONE),
        (with_one_for_a_negative_power, NONE),
        (without_the_watcher, NONE._replace(rounding=0.3)),
        (with_sorted_constants, NONE._replace(declarations=1)),
        (with_shown_conditions, NONE._replace(declarations=1)),
        (with_unread_types, NONE._replace(declarations=1)),
        (without_the_challenge, NONE._replace(trust=1)),
        (with_terms_named_by_their_text, NONE._replace(near_misses=True)),
    ],
    ids=lambda each: getattr(each, "__name__", ""),
)
def test_the_generator_sees_each_fault_that_is_brought_back(bring_back, traps):
    def is_wrong(seed):
        memory._MEMORY.clear()
        with decimals_printed():
            return wrong(case := trial(seed, traps), verdicts(case))

    with pytest.MonkeyPatch.context() as patch:
        bring_back(patch)
        seed = next(filter(is_wrong, range(2000)))
    assert not is_wrong(seed)

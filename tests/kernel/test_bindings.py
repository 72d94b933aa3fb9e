"""A name that a statement reads must hold what it held when the claim was made."""

from functools import wraps

import pytest

from learnlaws.proofs.kernel.bindings import bindings, rebound
from tests.kernel.samples import claimed


def module(source, **names):
    exec(source, space := {"bound": 1, **names})
    return space


@pytest.mark.parametrize(
    "source",
    [
        "said = lambda n: n > bound",
        "said = lambda n: lambda: lambda: n > bound",
        "helper = lambda: bound\nsaid = lambda n: n > helper()",
        "helper = lambda: 0\nsaid = lambda n: bound > helper()",
        "said = lambda n, *, helper=lambda: bound: n > helper()",
        "odd = lambda n: said(n - bound)\nsaid = lambda n: odd(n) or said(n)",
    ],
    ids=["itself", "nested", "in a helper", "beside one", "in a constant", "in a recursion"],
)
def test_a_global_that_is_given_another_value_is_named(source):
    space = module(source)
    then = bindings(space["said"])
    assert rebound(then) is None
    space["bound"] = 2
    assert rebound(then) == "bound"
    del space["bound"]
    assert rebound(then) == "bound"


def test_a_loop_variable_that_has_moved_on_is_named():
    claims = [claimed(lambda n: n > k) for k in (1, 2)]  # noqa: B023
    assert [rebound(each.bindings) for each in claims] == ["k", None]


def test_a_name_that_is_bound_only_later_has_not_changed():
    then = bindings(lambda n: n > later)
    later = 1
    assert rebound(then) is None


def test_an_attribute_that_is_spelt_alike_is_another_name():
    space = module("said = lambda law: abs(law.bound) + other", other=0)
    then = bindings(space["said"])
    space["bound"] = 2
    assert rebound(then) is None


def test_a_helper_from_another_file_is_that_files_affair():
    library = module("helper = lambda: bound")
    space = module("said = lambda n: helper()", helper=library["helper"])
    then = bindings(wraps(space["said"])(lambda n: None))
    library["bound"] = 2
    assert rebound(then) is None
    space["helper"] = abs
    assert rebound(then) == "helper"


def test_what_is_no_python_function_reads_no_names():
    assert bindings(None) == bindings(abs) == {}

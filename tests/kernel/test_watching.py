"""Where the watcher finds rounding, and what it leaves alone."""

import cmath
import math
import operator
import os.path
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction as F
from functools import cache, cached_property, partial, partialmethod, singledispatch
from json import JSONDecoder
from struct import Struct
from types import ModuleType, SimpleNamespace

import numpy as np
import pytest

from learnlaws.proofs.kernel.exactness import Watcher, leaves, watching
from learnlaws.proofs.kernel.symbolic import terms
from learnlaws.spec.logic import divide

TENTH = F(0.1)
ROUNDED = f"{TENTH} is the float 0.1, which was rounded"


def cause_of(function, *arguments):
    with watching(function, arguments) as watcher:
        function(*arguments)
    return watcher.cause


def seen(value):
    watcher = Watcher()
    watcher.see(value)
    return watcher.cause


def half(n):
    return F(n / 2)


class Base:
    tenth = TENTH

    def method(self, n):
        return F(n / 2)

    __add__ = __call__ = method
    of_one = partialmethod(lambda self, n: F(n / 2), 1)

    @staticmethod
    def static(n):
        return F(n / 2)

    __getitem__ = staticmethod(lambda n: F(n / 2))

    @classmethod
    def of_class(cls, n):
        return F(n / 2)

    @property
    def plain(self):
        return F(len("a") / 2)

    @cached_property
    def kept(self):
        return F(len("a") / 2)


class Heir(Base):
    pass


@dataclass
class Settings:
    rounded: F
    exact: int = 1


SETTINGS, TENTHS, MODULE = Settings(TENTH), {"a": [SimpleNamespace(x=TENTH)]}, ModuleType("mine")
MODULE.tenth = TENTH


@pytest.mark.parametrize(
    "rounds",
    [
        half,
        partial(half),
        partial(lambda f, n: operator.call(*f, n), [half]),
        partial(lambda n, **named: next(map(*named.values(), [n])), f=half),
        singledispatch(half),
        Heir(),
        Heir().method,
        lambda n: Heir() + n,
        lambda n: Heir.static(n),
        lambda n: Heir.of_class(n),
        lambda n: Heir().plain,
        lambda n: Heir()[n],
        lambda n: Heir().kept,
        lambda n: Heir().of_one(),
        lambda n: (lambda: F(n / 2))(),
        lambda n: [F(i / 2) for i in (n,)],
        lambda n: F(operator.truediv(n, 2)),
        lambda n: [F(x) for x in map(operator.truediv, [n], [2])],
        lambda n: F(sum((0, 0.5))),
    ],
)
def test_rounding_is_seen_by_any_way_that_leads_to_it(rounds):
    cause = cause_of(rounds, 1)
    assert cause.startswith(f"{__file__}:")
    assert cause.endswith(": 0.5 is not exact")


def test_a_cause_is_the_first_inexact_value_and_its_line():
    def twice(n):
        first = half(n)
        return first + n / 4

    assert cause_of(twice, 1) == f"{__file__}:{half.__code__.co_firstlineno + 1}: 0.5 is not exact"
    assert cause_of(abs, 0.25) == "0.25 is not exact"
    assert cause_of(max, 0.25, 0.5) == "0.25 is not exact"


def closing_over(value):
    return lambda: value


@pytest.mark.parametrize(
    "reads",
    [
        lambda: TENTH,
        lambda x=TENTH: x,
        lambda *, x=TENTH: x,
        closing_over([TENTH]),
        lambda: Base.tenth,
        lambda: MODULE.tenth,
        lambda: SETTINGS.rounded,
        lambda: TENTHS["a"][0].x,
        partial(lambda owner: owner.tenth, MODULE),
    ],
)
def test_a_constant_that_was_once_a_float_is_known_by_its_form(reads):
    assert cause_of(reads).endswith(ROUNDED)


def test_a_fraction_of_that_form_may_be_given_or_computed_or_left_unread():
    assert cause_of(lambda x: x + 0, TENTH) is None
    assert cause_of(lambda given: given.rounded, Settings(TENTH)) is None
    assert cause_of(lambda: F(3602879701896397, 2**55)) is None
    assert cause_of(lambda: SETTINGS.exact) is None


def test_a_rounded_float_has_from_41_to_53_bits_over_a_power_of_two():
    def is_rounded(*ratio):
        return cause_of(closing_over(F(*ratio))) is not None

    assert [is_rounded(2**bits - 1, 2) for bits in (40, 41, 53, 54)] == [False, True, True, False]
    assert [is_rounded(2**47 - 1, over) for over in (1, 3, 6, 64)] == [False, False, False, True]


def test_exact_values_and_functions_pass():
    exact = [1, True, F(1, 3), "a", None, math.inf, -math.inf, range(2), {1}, Heir, Settings]
    for value in [*exact, abs, math.comb, math.floor, operator.add, [].append, divide, F, math]:
        with watching(value) as watcher:
            assert watcher.cause is None, value


def test_what_rounds_or_is_compiled_is_named():
    class Array(np.ndarray):
        pass

    for value, name in [
        (math.nan, "nan"),
        (1j, "1j"),
        (math.sqrt, "<built-in function sqrt>"),
        (cmath.exp, "<built-in function exp>"),
        (np.zeros, "<built-in function zeros>"),
        (np.int64(1), "numpy.int64"),
        (np.float64(math.inf), "numpy.float64"),
        (np.zeros(1), "numpy.ndarray"),
        (Array(0), f"{__name__}.Array"),
    ]:
        assert seen(value) == f"{name} is not exact"
    assert seen(Decimal(1)).endswith("is not exact")


def test_a_method_is_seen_with_its_object():
    class Tenths(float):
        def whole(self):
            return 1

    assert seen(Tenths(1).whole) == f"{__name__}.Tenths is not exact"


def test_a_cache_is_emptied_unless_it_is_ours():
    kept = cache(half)
    kept(1)
    assert cause_of(kept, 1).endswith("0.5 is not exact")
    one = terms.expression(1)
    assert cause_of(terms._constant, 1) is None
    assert terms.expression(1) is one


def test_only_the_authors_functions_are_rewritten_and_only_during_the_watch():
    nameless = eval("lambda: 0", {})
    functions = [half, nameless, divide, os.path.join]
    before = [each.__code__ for each in functions]
    with watching(functions):
        changed = [each.__code__ is not code for each, code in zip(functions, before, strict=True)]
    assert changed == [True, True, False, False]
    assert [each.__code__ for each in functions] == before


def test_a_function_made_during_a_watch_works_after_it():
    def make():
        return lambda n: n / 2

    with watching(make) as watcher:
        made = make()
    assert (made(1), watcher.cause) == (0.5, None)
    assert cause_of(made, 1).endswith("0.5 is not exact")


def test_equal_code_in_two_files_is_blamed_on_the_right_one():
    for file in ("first.py", "second.py"):
        outer = eval(compile("lambda n: (lambda: n / 2)()", file, "eval"), {})
        assert cause_of(outer, 1) == f"{file}:1: 0.5 is not exact"


def test_a_watched_function_computes_and_raises_as_before():
    def guarded(*values):
        try:
            return sorted(values, key=lambda x: -x)[0].missing
        except AttributeError as error:
            return error.name, values.__len__(), ()

    with watching(guarded) as watcher:
        assert guarded(1, 2) == ("missing", 2, ())
    assert watcher.cause is None


def test_data_that_hold_themselves_have_each_leaf_once():
    circle = [1, shared := [2], shared]
    circle.append(circle)
    assert list(leaves(circle)) == [1, 2]
    assert list(leaves([Settings, SETTINGS])) == [Settings, TENTH, 1]
    assert list(leaves([SETTINGS], fields=False)) == [SETTINGS]


def test_the_standard_library_is_trusted_in_its_packages_but_not_where_it_rounds():
    assert cause_of(JSONDecoder().decode, "1") is None
    assert seen(Struct("f")).endswith("is not exact")

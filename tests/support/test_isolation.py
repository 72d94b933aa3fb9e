import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import assume, settings
from hypothesis import strategies as st

from learnlaws.support.isolation import examples, search

LISTS = st.lists(st.integers(-1000, 1000), max_size=8)


def test_a_failure_is_shrunk_and_comes_with_its_own_fault():
    found = search(LISTS, lambda xs: sum(xs) > 10 and f"sum {sum(xs)}", seed=0, cases=100)
    assert (found.case, found.fault) == ([11], "sum 11")


@pytest.mark.parametrize(
    ("strategy", "fails", "least"),
    [
        (st.integers(), lambda n: 2 < n < 9, 3),
        (st.integers(), lambda n: n < -1000, -1001),
        (st.integers(min_value=5), lambda n: 7 < n < 20, 8),
        (st.integers(max_value=5), lambda n: -9 < n < 0, -1),
        (st.floats(), lambda x: 2 < x < 50, 3),
        (st.fractions(), lambda x: x == 0, 0),
    ],
)
def test_small_values_of_an_unbounded_strategy_are_reached_and_shrunk_to(strategy, fails, least):
    assert search(strategy, fails, seed=0, cases=100).case == least


def test_a_case_need_not_be_printable():
    assert search(st.integers(1, 3).map(lambda n: n * 10**5000), bool, seed=0, cases=5).fault
    closures = st.integers(0, 999).map(lambda n: lambda: n)
    assert search(closures, lambda _: None, seed=0, cases=300).cases == 300


def test_threads_get_the_same_cases_and_leave_the_global_generator_as_it_was():
    def cases(seed):
        return list(examples(LISTS, seed=seed, cases=50))

    before = random.getstate()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(cases, range(4))) == list(map(cases, range(4)))
    assert random.getstate() == before


def test_it_works_inside_another_test_and_under_any_profile(tmp_path):
    script = """
from hypothesis import Phase, Verbosity, given, settings, strategies as st
def run(_):
    from learnlaws.support.isolation import search
    print(search(st.lists(st.integers()), lambda xs: len(set(xs)) > 2, seed=0, cases=50))
"""
    nested = """
settings.register_profile("own", max_examples=1, deadline=None, phases=[Phase.generate])
settings.load_profile("own")
given(st.none())(run)()
"""
    alone, inside = (
        subprocess.check_output([sys.executable, "-c", script + last], cwd=tmp_path)
        for last in ("run(None)", nested)
    )
    assert alone == inside


def test_distinct_cases_are_counted():
    assert search(LISTS, lambda _: None, seed=0, cases=40).cases == 40
    assert search(st.booleans(), lambda _: None, seed=0, cases=40).cases == 2


def test_rejected_draws_are_not_counted():
    rejected = st.integers().map(lambda _: assume(False))
    assert search(rejected, lambda _: True, seed=0, cases=5).cases == 0


def test_the_seed_decides_the_cases():
    first, again, other = (list(examples(LISTS, seed=seed, cases=20)) for seed in (1, 1, 2))
    assert first == again != other


def test_shrinking_keeps_to_its_budget():
    calls = []
    found = search(LISTS, lambda xs: calls.append(xs) or len(xs) > 3, seed=0, cases=99, shrinks=5)
    assert len(found.case) > 3
    assert len(calls) <= found.cases + 5


def test_an_exception_ends_the_search():
    with pytest.raises(ZeroDivisionError):
        search(LISTS, lambda _: 1 / 0, seed=0, cases=5)


def test_the_loaded_profile_is_left_alone():
    before = repr(settings.default)
    search(LISTS, bool, seed=0, cases=5)
    assert repr(settings.default) == before


def test_an_unrelated_module_changes_no_case_and_no_file_is_written(tmp_path):
    (tmp_path / "unrelated.py").write_text(f"NUMBERS = {list(range(123_456, 123_556))}")
    script = """
from hypothesis import strategies as st
from learnlaws.support.isolation import search
seen = []
search(st.tuples(st.integers(), st.floats()), seen.append, seed=0, cases=300)
search(st.lists(st.integers()), lambda xs: seen.append(xs) or len(xs) > 2, seed=0, cases=300)
print(seen)
"""
    alone, beside = (
        subprocess.check_output([sys.executable, "-B", "-c", first + script], cwd=tmp_path)
        for first in ("", "import unrelated")
    )
    assert alone == beside
    assert [path.name for path in tmp_path.iterdir()] == ["unrelated.py"]

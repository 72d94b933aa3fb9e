import subprocess
import sys

import pytest
from hypothesis import assume, settings
from hypothesis import strategies as st

from learnlaws.support.isolation import examples, search

LISTS = st.lists(st.integers(-1000, 1000), max_size=8)


def test_a_failure_is_shrunk_and_comes_with_its_own_fault():
    found = search(LISTS, lambda xs: sum(xs) > 10 and f"sum {sum(xs)}", seed=0, cases=100)
    assert (found.case, found.fault) == ([11], "sum 11")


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

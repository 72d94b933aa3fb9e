"""The score can be believed: nothing escapes mutation, and only real kills count."""

import ast
import tomllib
from pathlib import Path

import pytest

from tests.mutation import areas, results, run, staging
from tests.mutation.areas import AREAS, ROOT, Area
from tests.mutation.sampling import Sample, interval

LABELS = sorted(Path(__file__).with_name("equivalent").glob("*.toml"))


def test_each_file_of_the_specs_and_the_kernel_is_in_exactly_one_area():
    files = [*ROOT.glob("spec/**/*.py"), *ROOT.glob("proofs/kernel/**/*.py")]
    mutated = [ROOT / source for area in AREAS.values() for source in area.sources]
    assert sorted(mutated) == sorted(files)


def test_each_area_has_tests_and_each_of_their_tests_an_area():
    assert all(area.tests for area in AREAS.values())
    files = [*ROOT.glob("tests/spec/**/test_*.py"), *ROOT.glob("tests/kernel/**/test_*.py")]
    files = [file for file in files if file.parent != ROOT / areas.FUZZING]
    assert sorted(ROOT / test for area in AREAS.values() for test in area.tests) == sorted(files)


def test_each_edit_of_the_copy_has_its_one_place():
    for source, old, _ in AREAS["kernel"].edits:
        assert (ROOT / source).read_text("utf-8").count(old) == 1, source


def test_samples_are_uniform_repeatable_and_independent():
    def drawn(*sample):
        return {n for n in range(4000) if f"x_f__mutmut_{n}" in Sample(*sample)}

    first, second = drawn(0.25, 1), drawn(0.25, 2)
    assert first == drawn(0.25, 1)
    assert len(drawn()) == 4000
    # Within four standard deviations.
    assert len(first) == pytest.approx(1000, abs=110)
    assert len(first & second) == pytest.approx(250, abs=62)


def test_with_no_survivor_the_interval_starts_where_that_has_the_chance_of_one_in_forty():
    assert interval(100, 0) == pytest.approx((0.025**0.01, 1))


def test_decorators_are_spelled_out_in_their_order():
    source = """
@(lambda f: lambda: f() + "outer")
@(lambda f: lambda: f() + "inner ")
def word(): return "bare "

class Square:
    @property
    def sides(self):
        @(lambda f: 2 * f())
        def doubled(): return 2
        return doubled
"""
    plain, names = staging.prepared(source), {}
    exec(plain, names)
    assert (names["word"](), names["Square"]().sides) == ("bare inner outer", 4)
    assert not any(getattr(node, "decorator_list", []) for node in ast.walk(ast.parse(plain)))


def test_each_equivalent_mutant_has_an_area_and_a_reason():
    assert LABELS
    for file in LABELS:
        sources = set(map(str, AREAS[file.stem].sources))
        for function, changes in tomllib.loads(file.read_text("utf-8")).items():
            assert function.partition(":")[0] in sources
            assert all(reason.strip() for reason in changes.values()), function


@pytest.fixture
def sums(tmp_path, monkeypatch):
    """Mutates a project of three functions, against the given test."""
    monkeypatch.setattr(areas, "ROOT", tmp_path)
    monkeypatch.setattr(staging, "ROOT", tmp_path)

    def mutated(test, **sample):
        source = "def add(a, b): return a + b\ndef less(a, b): return a < b\ndef idle(a): return -a"
        for name, text in {
            "sums.py": source,
            "src/learnlaws/__init__.py": "",
            "src/learnlaws/sums.py": source,
            "tests/test_sums.py": f"import os\nfrom learnlaws.sums import *\ndef test(): {test}",
        }.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        area = Area("sums", ("sums.py",), "tests/test_sums.py")
        run.mutate(area, again=False, jobs=1, **sample)
        return area

    return mutated


@pytest.mark.slow
def test_a_run_tells_tested_code_from_untested_code(sums):
    area = sums("assert add(1, 2) == 3 and less(1, 2)")
    assert [(each.function, each.fate) for each in results.mutants(area)] == [
        ("sums.py: add", "killed"),
        ("sums.py: less", "survived"),
        ("sums.py: idle", "survived"),
    ]
    assert run.score(run.tally(area)) == 1 / 3


@pytest.mark.slow
def test_a_sample_tries_and_counts_only_its_own_mutants(sums):
    sample = Sample(0.5, 0)
    area = sums("assert add(1, 2) == 3 and not less(1, 1) and idle(1) == -1", sample=sample)
    drawn = [each.key in sample for each in results.mutants(area)]
    assert [each.fate == "killed" for each in results.mutants(area)] == drawn
    assert 0 < run.tally(area, sample).total() == sum(drawn) < len(drawn)


@pytest.mark.slow
def test_a_test_that_fails_on_every_mutant_is_found_out(sums):
    area = sums("assert add(1, 2) and 'add' not in os.environ['MUTANT_UNDER_TEST']")
    with pytest.raises(results.FalseKills, match="add: its tests fail"):
        run.tally(area)

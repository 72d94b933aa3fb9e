"""The score can be believed: nothing escapes mutation, and only real kills count."""

import ast
import tomllib
from pathlib import Path

import pytest

from tests.mutation import areas, results, run, staging
from tests.mutation.areas import AREAS, ROOT, Area

LABELS = sorted(Path(__file__).with_name("equivalent").glob("*.toml"))


def test_each_file_of_the_specs_and_the_kernel_is_in_exactly_one_area():
    files = [*ROOT.glob("spec/**/*.py"), *ROOT.glob("proofs/kernel/**/*.py")]
    mutated = [ROOT / source for area in AREAS.values() for source in area.sources]
    assert sorted(mutated) == sorted(files)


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

    def mutated(test):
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
        run.mutate(area, again=False, jobs=1)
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
def test_a_test_that_fails_on_every_mutant_is_found_out(sums):
    area = sums("assert add(1, 2) and 'add' not in os.environ['MUTANT_UNDER_TEST']")
    with pytest.raises(results.FalseKills, match="add: its tests fail"):
        run.tally(area)

"""The score can be believed: nothing escapes mutation, and only real kills count."""

import ast
import tomllib
from pathlib import Path

import pytest

from tests.mutation import areas, results, run
from tests.mutation.areas import AREAS, ROOT, Area
from tests.mutation.staging import without_decorators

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
    def sides(self): return 4
"""
    plain, names = without_decorators(source), {}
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


@pytest.mark.slow
def test_a_run_tells_tested_code_from_untested_code(tmp_path, monkeypatch):
    files = {
        "src/learnlaws/__init__.py": "",
        "src/learnlaws/sums.py": "def add(a, b): return a + b\ndef less(a, b): return a < b\n"
        "def unused(a): return a + a",
        "tests/test_sums.py": "from learnlaws.sums import *\n"
        "def test(): assert add(1, 2) == 3 and less(1, 2)",
        "sums.py": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(areas, "ROOT", tmp_path)
    monkeypatch.setattr("tests.mutation.staging.ROOT", tmp_path)
    area = Area("sums", ("sums.py",), "tests/test_sums.py")
    run.mutate(area, again=False, jobs=1)
    assert {each.function: each.fate for each in results.mutants(area)} == {
        "sums.py: add": "killed",
        "sums.py: less": "survived",
        "sums.py: unused": "survived",
    }
    assert run.score(run.tally(area)) == 1 / 3

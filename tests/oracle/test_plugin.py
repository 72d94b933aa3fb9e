import os
import subprocess
import sys
from pathlib import Path

import pytest

from learnlaws import InputError, parametrize_with_laws
from tests.oracle.toy import Doubles, exact

ROOT = Path(__file__).parents[2]
TESTS = """
from learnlaws import parametrize_with_laws
from tests.oracle.toy import Doubles, capped, exact, in_floats

@parametrize_with_laws([(exact, Doubles()), (in_floats, Doubles())])
def test_right(law):
    law()

@parametrize_with_laws([(capped, Doubles())], xfail={"huge": "known"})
def test_wrong(law):
    law()

@parametrize_with_laws([(exact, Doubles(main="other"))])
def test_unchecked(law):
    law()
"""


def run(folder, *arguments):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def run_pytest(folder, *options):
    (folder / "test_laws.py").write_text(TESTS)
    return run(folder, "-m", "pytest", "-p", "no:cacheprovider", *options)


@pytest.mark.parametrize("options", [(), ("-n", "2")], ids=["alone", "xdist"])
def test_each_outcome_ends_its_test_as_it_should_and_no_file_is_left(tmp_path, options):
    output = run_pytest(tmp_path, *options).stdout
    assert "2 failed, 6 passed, 7 skipped, 1 xfailed, 1 warning" in output
    assert "FragileWarning" in output
    assert "the main law was skipped: not for this subject" in output
    assert "learnlaws: 16 laws, " in output
    assert "5 passed, 1 failed, 1 fragile, 4 inconclusive, 4 skipped, 1 xfail" in output
    assert [path.name for path in tmp_path.iterdir()] == ["test_laws.py"]


def test_options_set_the_effort_the_strictness_and_where_failures_go(tmp_path):
    options = "--learnlaws-effort=3", "--learnlaws-seed=5", "--learnlaws-strict"
    output = run_pytest(tmp_path, "-k", "right", *options, "--learnlaws-save=saved").stdout
    assert "8 laws, 181 cases: 3 passed, 1 failed" in output
    assert [path.name[:15] for path in (tmp_path / "saved").iterdir()] == ["in_floats-huge-"]


def test_a_test_that_never_calls_its_law_is_not_green(tmp_path):
    (tmp_path / "test_laws.py").write_text(TESTS.replace("law()", "assert law"))
    ended = run(tmp_path, "-m", "pytest", "-p", "no:cacheprovider", "-k", "right")
    assert "the test never ran its law" in ended.stdout
    assert "2 failed, 6 passed" in ended.stdout


def test_a_wrong_option_is_a_usage_error(tmp_path):
    assert (
        "--learnlaws-effort must be above 0" in run_pytest(tmp_path, "--learnlaws-effort=0").stderr
    )


def test_the_plugin_loads_no_other_package(tmp_path):
    script = """
import sys
before = set(sys.modules)
import learnlaws.pytest_plugin
print({name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert run(tmp_path, "-c", script).stdout == "{'learnlaws'}\n"


def test_importing_an_unrelated_module_changes_no_case_and_no_setting(tmp_path):
    (tmp_path / "unrelated.py").write_text(f"NUMBERS = {list(range(-300, 1000))}")
    script = """
from hypothesis import settings
from learnlaws import check, contracts

def spy(X, y, queries):
    print(X, y, queries)
    return y[abs(queries[:, None] - X).sum(axis=2).argmin(axis=1)]

before = repr(settings.default)
assert check(spy, contracts.KNearest(1, metric="manhattan"), laws=["answers", "row-order"]).ok
assert repr(settings.default) == before
"""
    alone, beside = (run(tmp_path, "-c", first + script) for first in ("", "import unrelated"))
    assert (alone.returncode, alone.stdout) == (0, beside.stdout)
    assert [path.name for path in tmp_path.iterdir()] == ["unrelated.py"]


@pytest.mark.parametrize(
    ("subjects", "xfail"),
    [([], None), ([(exact, Doubles())], {"typo": ""}), ([(exact, Doubles())], lambda _: {"x": ""})],
)
def test_the_decorator_refuses_to_select_nothing_or_to_expect_an_unknown_law(subjects, xfail):
    with pytest.raises(InputError):
        parametrize_with_laws(subjects, xfail=xfail)


MIXED = """
from functools import partial

from learnlaws import parametrize_with_laws

def mean(X, y, queries, s):
    return [y.mean()] * len(queries)

@parametrize_with_laws([partial(mean, s={"a", "b", "c", "d"}), "no learner"], effort=0.1)
def test_laws(law):
    law()
"""


def test_workers_agree_on_the_ids_and_one_bad_subject_stops_no_other(tmp_path):
    (tmp_path / "test_laws.py").write_text(MIXED)
    options = "-p", "no:cacheprovider", "-n", "2", "-k", "answers"
    output = run(tmp_path, "-m", "pytest", *options).stdout
    assert "1 failed, 1 passed" in output
    assert "subject must have fit and predict" in output
    assert "learnlaws: only the general laws applied to functools.partial(" in output
    assert "applied to 'no learner'" not in output

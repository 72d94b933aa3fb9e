import random

import numpy as np
import pytest

from learnlaws import InputError, check
from learnlaws.oracle.checking import replay
from tests.oracle.toy import Doubles, capped, exact, in_floats


def outcomes(report):
    return [result.outcome for result in report.results]


def test_a_correct_subject_is_ok_and_the_summary_counts_laws_and_cases():
    report = check(exact, Doubles())
    assert report.ok
    assert outcomes(report) == ["passed", "passed", "inconclusive", "skipped"]
    assert report.summary == "4 laws, 40 cases: 2 passed, 1 inconclusive, 1 skipped"
    assert report["other"].message == "not for this subject"


def test_a_failure_is_shrunk_and_shown():
    report = check(capped, Doubles())
    (failure,) = report.failures
    assert not report.ok
    assert not report
    assert (failure.law, failure.case, failure.observed) == ("doubles", 11, "20")
    assert "assert subject(11) == 22" in failure.message


def test_fragile_is_a_failure_only_when_strict():
    assert check(in_floats, Doubles()).ok
    assert check(in_floats, Doubles())["huge"].outcome == "fragile"
    assert check(in_floats, Doubles(), strict=True)["huge"].outcome == "failed"


@pytest.mark.parametrize("main", ["hard", "other", "absent"])
def test_a_run_whose_main_law_did_not_pass_is_not_ok(main):
    report = check(exact, Doubles(main))
    assert not report.failures
    assert not report.ok


def test_xfail_is_strict_by_default():
    known = {"huge": "floats"}
    assert check(in_floats, Doubles(), strict=True, xfail=known)["huge"].outcome == "xfail"
    assert check(exact, Doubles(), xfail=known)["huge"].outcome == "failed"
    assert check(exact, Doubles(), xfail=known, strict_xfail=False).ok


def test_effort_scales_the_cases_and_the_seed_picks_them():
    def seen(**options):
        numbers = []
        check(lambda n: numbers.append(n) or 2 * n, Doubles(), laws=["doubles"], **options)
        return numbers

    assert len(seen(effort=2.5)) == 50
    assert seen() == seen() != seen(seed=1)


def test_the_global_generators_are_left_as_they_were():
    before = random.getstate(), np.random.get_state()[1].tolist()
    check(lambda n: 2 * n + 0 * random.random() * np.random.rand(), Doubles())
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def test_a_saved_failure_fails_until_the_subject_is_mended(tmp_path):
    check(capped, Doubles()).failures[0].save(tmp_path / "failure.json")
    assert replay(tmp_path / "failure.json", capped, Doubles()).outcome == "failed"
    assert replay(tmp_path / "failure.json", exact, Doubles()).outcome == "passed"
    both = [(exact, Doubles()), (capped, Doubles())]
    assert replay(tmp_path / "failure.json", both).outcome == "failed"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"effort": 0}, "effort must be above 0"),
        ({"effort": float("inf")}, "effort must be finite"),
        ({"strict": "no"}, "strict must be True or False"),
        ({"seed": None}, "seed must be a number"),
        ({"xfail": {"dubbles": ""}}, "xfail: there is no law 'dubbles'"),
        ({"xfail": ["doubles"]}, "xfail must map"),
        ({"laws": []}, "selects nothing"),
    ],
)
def test_wrong_calls_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        check(exact, Doubles(), **options)

import pytest

from learnlaws import check
from tests.oracle.helpers import assert_snippet_fails, label
from tests.oracle.zoo.correct import CORRECT
from tests.oracle.zoo.wrong import WRONG


def test_the_zoo_is_as_large_as_the_docs_say():
    assert (len(WRONG), len(CORRECT)) == (60, 17)


@pytest.mark.parametrize("specimen", WRONG, ids=label)
def test_each_wrong_learner_is_caught_at_default_effort(specimen):
    (result,) = check(specimen.subject, specimen.contract, laws=[specimen.law]).results
    assert result.outcome == "failed"
    assert result.observed
    assert result.allowed
    if specimen.hint:
        assert result.hint.startswith(f"behaves like {specimen.hint}")
    if specimen.law != "large-inputs":
        assert len(result.case["data"]["X"]) <= 10
    assert "learnlaws" not in result.snippet
    assert_snippet_fails(result)


@pytest.mark.parametrize("entry", CORRECT, ids=label)
def test_no_correct_learner_raises_an_alarm(entry):
    report = check(*entry, effort=0.12)
    assert report.ok, str(report)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 21))
def test_no_correct_learner_raises_an_alarm_under_any_seed(seed, pytestconfig):
    """`--learnlaws-effort=1` makes this the full sweep."""
    for entry in CORRECT:
        report = check(*entry, seed=seed, effort=pytestconfig.option.learnlaws_effort or 0.12)
        assert report.ok, str(report)

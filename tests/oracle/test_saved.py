"""Failures that release 0.1.0 saved, each named after the zoo's learner that it caught."""

from pathlib import Path

import pytest

from learnlaws.oracle import replay
from tests.oracle.zoo import learners
from tests.oracle.zoo.wrong import WRONG

SAVED = sorted(Path(__file__).with_name("saved").iterdir())


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_it_fails_until_the_learner_is_mended(path):
    wrong = next(each for each in WRONG if type(each.subject).__name__ == path.stem)
    mended = next(k for k in type(wrong.subject).__mro__ if k.__module__ == learners.__name__)
    assert replay(path, wrong.subject, wrong.contract).outcome == "failed"
    assert replay(path, mended(**wrong.subject.get_params()), wrong.contract).outcome == "passed"

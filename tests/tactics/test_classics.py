"""The example paper gets its verdicts, with no evidence but its steps."""

import json
from pathlib import Path

import pytest

from learnlaws.cli.main import main

CLASSICS = Path(__file__).parents[2] / "examples/classics"
SLOW = ("perceptron", "hedge", "adaboost", "finite-class")


@pytest.mark.parametrize(
    "result", ["gradient-descent", *(pytest.param(each, marks=pytest.mark.slow) for each in SLOW)]
)
def test_a_bound_holds_and_its_misprint_is_refuted(result, capsys):
    arguments = ["--file", str(CLASSICS), f"classics/{result}", "--jobs", "1", "--format", "json"]
    assert main(["audit", *arguments]) == 0
    verdicts = {
        each["id"]: each["verdict"] for each in json.loads(capsys.readouterr().out)["claims"]
    }
    assert verdicts[f"classics/{result}"] in ("proved", "reduced")
    assert verdicts[f"classics/{result}/misprint"] == "refuted"

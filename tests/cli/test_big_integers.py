"""A reader of JSON that has only floats gets every integer exactly."""

import json
from importlib.resources import files

import jsonschema
import pytest

from learnlaws.cli.main import main
from learnlaws.support.documents import dumps
from tests.cli.helpers import HEADER, audit_file


def as_javascript_reads(text):
    name = json.loads(text)["schema"].removeprefix("learnlaws.").replace("/", "-")
    schema = files("learnlaws.report").joinpath(f"schemas/{name}.json").read_text("utf-8")
    jsonschema.validate(json.loads(text), json.loads(schema))
    return json.loads(text, parse_int=float)


def test_only_what_a_float_may_round_becomes_a_string():
    written = json.loads(dumps([True, 2**53 - 1, -(2**53), 2.0**60, 10**5000]))
    assert written == [True, 2**53 - 1, str(-(2**53)), 2.0**60, "1" + "0" * 5000]


@pytest.mark.parametrize(
    ("command", "number", "find"),
    [
        ("simulate -n 3 --seed", 2**64 - 1, lambda found: found["seed"]),
        ("advise knn -k 1 -p 1/i^2 --budget", 10**18, lambda found: found["facts"]["budget"]),
        ("advise knn -k 1 --budget", 2**53 + 1, lambda found: found["facts"]["budget"]),
    ],
)
def test_an_option_is_exact(command, number, find, capsys):
    assert main([*command.split(), str(number), "--format", "json"]) == 0
    assert int(find(as_javascript_reads(capsys.readouterr().out))) == number


def test_a_witness_is_exact_in_the_audit_and_in_its_file(tmp_path, capsys):
    source = """
@claim("big", "n ≤ 2⁵³.", evidence=[Witness(n=2**53 + 1)], expected=Verdict.REFUTED)
def big(n: Int):
    return given().then(n <= 2**53)
"""
    options = "--format", "json", "--export", str(tmp_path)
    _, out, _ = audit_file(tmp_path, capsys, HEADER + source, *options)
    [in_audit] = as_javascript_reads(out)["claims"][0]["witnesses"]
    in_file = as_javascript_reads((tmp_path / "big/witness-1.json").read_text())
    assert int(in_audit["instance"]["n"]) == int(in_file["instance"]["n"]) == 2**53 + 1

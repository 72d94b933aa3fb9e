"""Building claims, and refusing malformed ones."""

import inspect
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from learnlaws.proofs.kernel import (
    Claim,
    Int,
    Verdict,
    Witness,
    claim,
    definition,
    informal,
    textbook,
    unfolding,
)
from learnlaws.proofs.kernel.claims import MADE, Outcome, Unsound
from learnlaws.spec.definitions import characterised_by
from tests.kernel.samples import SMALL, above_one, claimed
from tests.spec.messages import message, refusal


def doubles(n, factor=2):
    return twice(n) == factor * n


twice = characterised_by(doubles)(lambda n: n + n)


@pytest.mark.parametrize(
    ("build", "kind", "expected"),
    [
        (claim, "result", Verdict.PROVED),
        (definition, "definition", Verdict.DEFINED),
        (textbook, "textbook", Verdict.SUPPORTED),
    ],
)
def test_a_decorator_makes_a_claim_of_its_kind(build, kind, expected):
    made = build("Topic/lemma-1.2/a", "It holds.", reading="As printed.")(above_one)
    assert (made.id, made.says, made.reading) == ("Topic/lemma-1.2/a", "It holds.", "As printed.")
    assert (made.formal, made.kind, made.expected) == (above_one, kind, expected)
    assert build("a", "It fails.", expected=Verdict.REFUTED)(above_one).expected is Verdict.REFUTED


def test_an_unfolding_states_its_law_outright():
    made = unfolding("law", "It doubles.", of=twice, sorts=[Int, Int], evidence=[SMALL])
    assert (made.id, made.says, made.evidence) == ("law", "It doubles.", [SMALL])
    assert (made.kind, made.expected) == ("unfolding", Verdict.DEFINED)
    assert list(inspect.signature(made.formal).parameters) == ["n", "factor"]
    assert made.formal(3).hypotheses == {}
    assert (made.formal(3, 2).conclusion, made.formal(3, factor=1).conclusion) == (True, False)
    assert refusal(unfolding, "law", "It doubles.", of=doubles, sorts=[Int]) == (
        "of must be @recursive or @characterised_by a law, in law"
    )


def test_an_informal_passage_has_no_statement():
    made = informal("aside", "An aside.", reading="A remark.")
    assert (repr(made), made.says, made.reading) == ("Claim('aside')", "An aside.", "A remark.")
    assert (made.kind, made.expected) == ("informal", Verdict.INFORMAL)
    assert informal("aside", "An aside.").reading == ""
    assert message(Unsound, lambda: made.formal) == "aside has no formal statement"


def test_a_claim_is_located_at_the_module_level_statement_that_made_it():
    names = {"claimed": claimed}
    exec(compile("def make():\n    return claimed(None)\nmade = make()", "mine.py", "exec"), names)
    assert names["made"].location == ("mine.py", 3)
    assert names[MADE] == [names["made"]]


def test_a_claim_made_in_a_thread_is_located_at_the_threads_first_frame():
    with ThreadPoolExecutor() as pool:
        assert pool.submit(claimed, None).result().location[0] == threading.__file__


def test_evidence_can_follow_its_claim():
    made, later = claimed(above_one, SMALL), Witness(n=1)
    made.by(later)
    assert made.evidence == (SMALL, later)
    assert refusal(made.by, Witness) == "evidence must be such as Witness(n=1), in test"


def test_a_gap_cites_what_shows_it():
    assert claimed(None, finding="gap", shown_by=["a/step"], repairs=("b",)).finding == "gap"


def test_a_malformed_claim_is_refused_by_name():
    no_evidence = "evidence must be a list of evidence, such as [Witness(n=1)], in test"
    part = claimed(None)
    for details, text in [
        ({"id": "a b"}, "id must be words joined by '/', not 'a b'"),
        ({"id": "a//b"}, "id must be words joined by '/', not 'a//b'"),
        ({"id": 7}, "id must be words joined by '/', not 7"),
        ({"says": 7}, "says must be a sentence, not 7, in test"),
        ({"reading": None}, "reading must be a sentence, not None, in test"),
        ({"missing": True}, "missing must be a sentence, not True, in test"),
        ({"statement": True}, "statement must be a function of its variables, in test"),
        ({"finding": "no"}, "finding must be one of none, misprint, gap, false, not 'no'"),
        ({"finding": "gap"}, "shown_by must cite the claim that shows the gap in test"),
        (
            {"kind": "lemma"},
            "kind must be one of result, definition, unfolding, textbook, informal, not 'lemma'",
        ),
        ({"expected": "proved"}, "expected must be a Verdict, such as Verdict.REFUTED, in test"),
        ({"evidence": SMALL}, no_evidence),
        ({"evidence": [Witness]}, no_evidence),
        ({"evidence": iter([SMALL])}, no_evidence),
        ({"parts": ["an/id"]}, "parts must be a list of claims, in test"),
        ({"repairs": [part]}, "repairs must be a list of ids, in test"),
        ({"shown_by": "an/id"}, "shown_by must be a list of ids, in test"),
        (
            {"statement": above_one, "parts": [part]},
            "test has parts, so its own statement must be one of them",
        ),
    ]:
        assert refusal(Claim, **{"id": "test", "says": "A claim.", **details}) == text


def test_a_claim_that_yields_its_statement_takes_no_step_when_it_is_run():
    @claim("steps", "It holds.")
    def made(n, *, least=0):
        yield n, least
        raise AssertionError("a step was taken")

    assert (made.formal(1, least=2), made.formal(n=3)) == ((1, 2), (3, 0))
    assert list(inspect.signature(made.formal).parameters) == ["n", "least"]


def test_a_passed_test_is_in_favour_and_is_no_derivation():
    passed = {each for each in Verdict if Outcome("any", each, "").is_passed_test}
    assert passed == {Verdict.SUPPORTED, Verdict.CHECKED}
    for derived in ({"scripts": ("a script",)}, {"uses": (claimed(None),)}):
        assert not Outcome("any", Verdict.CHECKED, "", **derived).is_passed_test

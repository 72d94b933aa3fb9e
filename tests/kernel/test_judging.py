"""How outcomes add up to a verdict. The evidence here only reports what it is told to."""

import itertools
from dataclasses import dataclass, field

import pytest

from learnlaws.proofs.kernel import Claim, Judgement, Verdict, informal, judge
from learnlaws.proofs.kernel.claims import FAILS_AT, Outcome, Unsound
from learnlaws.proofs.kernel.derivation import NotProved
from learnlaws.proofs.kernel.judging import _has_tested_bound, judge_all
from learnlaws.proofs.tactics.automatic import examine
from learnlaws.spec.enclosure import Undecided
from tests.spec.messages import message, refusal

PROVED, REDUCED, CHECKED, SUPPORTED, REFUTED, OPEN, DEFINED, INFORMAL = Verdict
SCALE = [OPEN, SUPPORTED, CHECKED, REDUCED, PROVED]


@dataclass
class Told:
    method: str
    verdict: Verdict
    uses: tuple = ()
    facts: dict = field(default_factory=dict)

    def examine(self, claim, thorough):
        summary = f"{self.method}{' in depth' if thorough else ''}"
        return Outcome(self.method, self.verdict, summary, self.facts, uses=self.uses)


@dataclass
class Raising:
    error: Exception
    method = "smt"

    def examine(self, claim, thorough):
        raise self.error


TESTED = Told("enumeration", CHECKED, facts={"cases": 1})
GENERATED = Told("hypothesis", SUPPORTED, facts={"cases": 1})
SIMULATED, WITNESSED = Told("monte-carlo", SUPPORTED), Told("witness", REFUTED)


def derived(*lemmas, verdict=PROVED):
    return Told("smt", verdict, lemmas)


def made(*evidence, id="test", **details):
    return Claim(id, "A claim.", evidence=evidence, **details)


def lemma(verdict, **details):
    return made(derived(verdict=verdict), id=verdict.value, **details)


def verdict_of(*evidence, **details):
    return judge(made(*evidence, **details)).verdict


def errors_of(*evidence, **details):
    judgement = judge(made(*evidence, **details))
    assert judgement.verdict is OPEN
    return judgement.errors


def test_no_evidence_is_open():
    claim = made()
    assert judge(claim) == Judgement(claim, OPEN)
    assert judge(claim).missing == ("no evidence decides it",)


def test_only_a_claim_is_judged():
    assert refusal(judge, 7) == "claim must be a Claim, not 7"


def test_the_strongest_evidence_decides():
    assert verdict_of(SIMULATED, TESTED, GENERATED) is CHECKED
    assert judge(made(TESTED, derived())).missing == ()


def test_evidence_is_examined_thoroughly_only_on_request():
    claim = made(TESTED)
    assert examine(claim) == list(judge(claim).evidence) == [TESTED.examine(claim, False)]
    assert judge(claim, thorough=True).evidence[0].summary == "enumeration in depth"


def test_a_proof_that_fails_leaves_the_tests_standing():
    judgement = judge(made(Raising(NotProved("too hard")), TESTED))
    assert (judgement.verdict, judgement.missing) == (CHECKED, ("too hard",))
    assert judgement.evidence[0] == Outcome("smt", OPEN, "too hard", inconclusive=True)


def test_a_case_that_cannot_be_decided_leaves_the_claim_open():
    judgement = judge(made(Raising(Undecided("too close")), TESTED))
    assert (judgement.verdict, judgement.errors, judgement.missing) == (OPEN, (), ("too close",))


@pytest.mark.parametrize("method", ["enumeration", "hypothesis", "monte-carlo", "a new kind"])
def test_a_test_that_fails_speaks_against_all_the_rest(method):
    judgement = judge(made(derived(), Told(method, OPEN)))
    assert (judgement.verdict, judgement.errors, judgement.missing) == (OPEN, (), (method,))


@pytest.mark.parametrize(
    ("error", "text"), [(Unsound("a rule"), "a rule"), (ValueError("a bug"), "ValueError: a bug")]
)
def test_evidence_that_raises_outweighs_a_proof(error, text):
    judgement = judge(made(derived(), Raising(error)))
    assert (judgement.verdict, judgement.errors, judgement.missing) == (OPEN, (text,), (text,))
    assert judgement.evidence[1] == Outcome("smt", OPEN, text, error=True)


def test_a_refutation_leaves_nothing_missing():
    judgement = judge(made(WITNESSED, Told("hypothesis", OPEN), missing="a step"))
    assert (judgement.verdict, judgement.missing) == (REFUTED, ())


def test_evidence_on_both_sides_is_an_error():
    assert errors_of(GENERATED, WITNESSED) == ("there is evidence both for it and against it",)


def test_a_derivation_that_fails_on_its_example_is_an_error():
    failing = Told("smt", PROVED, facts={FAILS_AT: {"n": 1}})
    assert errors_of(Raising(Unsound("a rule")), failing) == (
        "a rule",
        "it was derived, yet fails at {'n': 1}: a premise is false",
    )
    assert errors_of(Told("smt", PROVED, (lemma(REFUTED),), failing.facts)) == ()


def test_a_step_argued_in_prose_caps_the_verdict_and_all_that_rests_on_it():
    gapped = made(derived(), id="gapped", missing="the last step")
    for claim in (gapped, made(derived(gapped))):
        assert (judge(claim).verdict, judge(claim).missing) == (SUPPORTED, ("the last step",))
    assert judge(made(missing="a proof")).missing == ("a proof",)


@pytest.mark.parametrize("kind", ["textbook", "unfolding"])
def test_a_premise_with_a_step_in_prose_is_capped_too(kind):
    premise = made(TESTED, kind=kind, missing="a step")
    assert verdict_of(derived(premise)) is verdict_of(parts=[premise]) is SUPPORTED


def test_a_derivation_is_as_strong_as_its_weakest_link():
    for own, used in itertools.product(SCALE, repeat=2):
        proof = derived(lemma(PROVED), lemma(used), lemma(PROVED), verdict=own)
        assert verdict_of(proof) is min(own, used, key=SCALE.index)
    assert verdict_of(derived(lemma(REFUTED))) is OPEN


def test_a_refutation_needs_every_lemma_derived():
    verdicts = [verdict_of(derived(lemma(used), verdict=REFUTED)) for used in [REFUTED, *SCALE]]
    assert verdicts == [OPEN, OPEN, OPEN, OPEN, REFUTED, REFUTED]


def test_the_summary_names_a_link_that_weakens_a_derivation():
    summaries = [judge(made(derived(lemma(used)))).evidence[0].summary for used in SCALE[2:]]
    assert summaries == ["smt, but from checked, which is checked", "smt", "smt"]


def test_tested_textbook_results_reduce_and_are_listed_however_deep():
    b, a = made(GENERATED, id="b", kind="textbook"), made(TESTED, id="a", kind="textbook")
    middle = made(derived(b, lemma(PROVED)), id="middle")
    judgement = judge(made(derived(middle, a)))
    assert (judgement.verdict, judgement.trusts) == (REDUCED, ("a", "b"))
    assert [each.claim for each in judgement.uses] == [middle, a]


def test_a_textbook_result_lends_its_own_verdict_if_untested_or_derived():
    for verdict in (OPEN, REDUCED, PROVED):
        assert verdict_of(derived(lemma(verdict, kind="textbook"))) is verdict


@pytest.mark.parametrize("kind", ["textbook", "unfolding"])
def test_a_premise_must_itself_be_run_or_derived(kind):
    for hearsay in (SIMULATED, derived(made(SIMULATED))):
        assert errors_of(hearsay, kind=kind) == (
            "a premise must be tested on instances, and this evidence never runs it",
        )
    assert verdict_of(SIMULATED, GENERATED, kind=kind) is not OPEN
    assert errors_of(kind=kind) == ()


@pytest.mark.parametrize("kind", ["definition", "unfolding"])
def test_a_definition_needs_all_its_evidence_to_agree(kind):
    assert verdict_of(GENERATED, TESTED, kind=kind) is DEFINED
    assert verdict_of(GENERATED, derived(verdict=OPEN), kind=kind) is OPEN
    assert verdict_of(kind=kind) is OPEN
    assert verdict_of(WITNESSED, kind=kind) is REFUTED


def test_a_proof_from_a_tested_law_is_reduced_and_lists_it():
    judgement = judge(made(derived(made(GENERATED, id="law", kind="unfolding"))))
    assert (judgement.verdict, judgement.trusts) == (REDUCED, ("law",))
    assert verdict_of(derived(made(derived(), kind="unfolding"))) is PROVED


def test_an_informal_passage_stays_informal():
    assert judge(informal("aside", "An aside.")).verdict is INFORMAL


def test_a_result_is_as_strong_as_its_weakest_part():
    for parts, verdict in [
        ([lemma(PROVED)], PROVED),
        ([lemma(PROVED), lemma(CHECKED)], CHECKED),
        ([lemma(PROVED), lemma(OPEN)], OPEN),
        ([lemma(PROVED), informal("aside", "An aside.")], OPEN),
        ([made(GENERATED, kind="textbook")], REDUCED),
        ([made(GENERATED, TESTED, kind="definition")], CHECKED),
    ]:
        judgement = judge(made(parts=parts))
        summary = "as strong as " + ("the weakest of its 2 parts" if parts[1:] else "its one part")
        assert judgement.evidence == (Outcome("parts", verdict, summary),)
        assert judgement.verdict is verdict


def test_a_result_is_refuted_with_any_part():
    judgement = judge(made(parts=[made(WITNESSED, id="a"), lemma(OPEN), made(WITNESSED, id="b")]))
    assert judgement.verdict is REFUTED
    assert judgement.evidence == (Outcome("parts", REFUTED, "false in a, b"),)


def test_a_simulation_does_not_make_up_for_an_open_part():
    assert verdict_of(SIMULATED, parts=[lemma(OPEN)]) is OPEN


def test_a_reduced_limit_needs_a_tested_bound_somewhere_below_it():
    result = made(TESTED, kind="textbook")
    for evidence, is_bound in [((), True), ((TESTED,), False)]:
        below = made(derived(result), *evidence, bound=is_bound)
        assert errors_of(derived(below), limit=True) == (
            "a reduced limit needs a finite-n bound that is also tested",
        )
    bound = made(derived(result), SIMULATED, bound=True)
    assert verdict_of(derived(result, made(derived(bound))), limit=True) is REDUCED
    assert verdict_of(derived(), limit=True) is PROVED


def test_claims_that_prove_each_other_are_open_as_is_what_uses_them():
    circle = [made(id=id) for id in "abc"]
    for claim, following in itertools.pairwise([*circle, circle[0]]):
        claim.by(derived(following))
    assert judge(circle[0]) == Judgement(circle[0], OPEN, errors=("it depends on itself",))
    outside = judge(made(derived(circle[0])))
    assert (outside.verdict, outside.errors) == (OPEN, ())
    assert "it depends on itself" in outside.missing


def test_each_claim_is_examined_once_in_rounds_of_what_the_last_round_used():
    base = lemma(PROVED)
    left, right = made(derived(base)), made(derived(base))
    top, rounds = made(derived(left, right)), []

    def examiner(claims):
        rounds.append(claims)
        return list(map(examine, claims))

    judged = judge_all([top, left, top], examiner)
    assert rounds == [[top, left], [right, base]]
    assert judged[left].uses[0] is judged[base]


def test_an_examiner_must_answer_for_every_claim():
    assert message(ValueError, judge_all, [made()], lambda _: [[], []])


def test_a_proof_from_an_open_lemma_leaves_the_tests_standing():
    assert verdict_of(derived(lemma(OPEN)), TESTED) is CHECKED


def test_a_bound_is_not_tested_by_having_tested_parts():
    bound = made(parts=[lemma(CHECKED)], bound=True)
    assert not _has_tested_bound(judge(bound))

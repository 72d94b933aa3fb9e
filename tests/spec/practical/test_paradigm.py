from dataclasses import replace

from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.practical.cases import Case, Constant, hypothetical, observations
from learnlaws.spec.practical.explanation import Assessment
from learnlaws.spec.practical.paradigm import PracticalLearner, ProblemStatement, only_case
from tests.spec.messages import assert_refusals


def three_rows():
    return Sample([[0], [1], [2]], [1, 9, 4])


def constants(*values):
    return tuple(map(Constant, values))


def worst_error(hypotheses, **changes):
    """Λ is the worst error on rows 0 and 2. Its best constant is 5/2."""
    terms = {
        "statement": ProblemStatement(hypotheses),
        "baseline": lambda f, sample: observations(sample, lambda row: row != 1),
        "counterparts": lambda case, f, sample: [hypothetical(f, sample.x(case.row))],
        "inconsistency": lambda case, others: others.mean(lambda other: abs(other.y - case.y)),
        "total": lambda mu, f, sample: max(mu),
    }
    return PracticalLearner(**terms | changes)


def test_f_is_a_list_or_a_test_of_membership():
    listed = ProblemStatement(iter(constants(0, 1)))
    tested = ProblemStatement(lambda h: h.value < 2)
    assert listed.hypotheses == constants(0, 1)
    for statement in (listed, tested):
        assert [statement.has(h) for h in constants(0, 1, 2)] == [True, True, False]
    assert ProblemStatement().has(abs)


def test_an_assessment_holds_every_term():
    h, sample = Constant(2), three_rows()
    learner = worst_error([h])
    baseline = Case((0,), 1, row=0), Case((2,), 4, row=2)
    counterparts = (Case((0,), 2),), (Case((2,), 2),)
    assert learner.assess(h, sample) == Assessment(h, baseline, counterparts, (1, 2), 2)
    assert learner.inconsistencies(h, sample) == (1, 2)
    assert learner.total_inconsistency(h, sample) == 2


def test_the_total_may_use_the_hypothesis_and_the_sample():
    h, sample = Constant(2), three_rows()
    learner = worst_error([h], total=lambda mu, f, sample: max(mu) + f.value * sample.size)
    assert learner.assess(h, sample).total == learner.total_inconsistency(h, sample) == 2 + 6


def test_with_one_baseline_case_the_total_is_its_inconsistency():
    assert only_case((7,), Constant(0), three_rows()) == 7


def test_every_minimiser_is_found():
    learner = worst_error(constants(0, 2, 3, 4))
    assert learner.minimisers(three_rows()) == constants(2, 3)
    assert learner.minimisers(three_rows(), iter(constants(0, 4))) == constants(4)


def test_only_an_infinite_f_is_searched():
    def search(sample):
        return constants(sample.y(0), 2.5)

    assert worst_error(callable, search=search).minimisers(three_rows()) == constants(2.5)
    assert worst_error(callable, search=search).candidates(three_rows(), [abs]) == (abs,)
    assert worst_error(constants(7), search=search).candidates(three_rows()) == constants(7)


def test_a_term_that_cannot_be_called_is_refused_at_once():
    learner = worst_error(callable)
    assert_refusals(
        (f"{name} must be {kind}, not 3", lambda to=to, name=name: replace(to, **{name: 3}))
        for to, name, kind in [
            (learner, "statement", "a ProblemStatement"),
            (learner, "baseline", "a function of (f, sample)"),
            (learner, "counterparts", "a function of (case, f, sample)"),
            (learner, "inconsistency", "a function of (case, counterparts)"),
            (learner, "total", "a function of (inconsistencies, f, sample)"),
            (learner, "search", "a function of (sample)"),
            (learner.statement, "features", "a function of (x)"),
            (learner.statement, "feedback", "a function of (y)"),
        ]
    )


def test_a_wrong_call_names_its_cause():
    sample, h = three_rows(), Constant(0)
    finite, infinite = worst_error([h]), worst_error(callable)
    lost = worst_error(callable, search=lambda sample: [])
    small_x = ProblemStatement(features=lambda x: x[0] < 2)
    small_y = ProblemStatement(feedback=lambda y: y < 5)
    outside = "the hypothesis Constant(value=2) is outside the class F"
    assert_refusals(
        [
            ("hypotheses must list one or more functions, not []", lambda: ProblemStatement([])),
            ("hypotheses must list one or more functions, not 3", lambda: ProblemStatement(3)),
            (
                "among must list one or more functions, not []",
                lambda: finite.minimisers(sample, []),
            ),
            ("search must list one or more functions, not []", lambda: lost.minimisers(sample)),
            (
                "among: give the hypotheses to compare, as F cannot be listed",
                lambda: infinite.minimisers(sample),
            ),
            ("sample must be a Sample, not []", lambda: lost.minimisers([])),
            ("features[2] is outside the domain X: (2,)", lambda: small_x.require(sample, [])),
            ("feedback[1] is outside the domain Y: 9", lambda: small_y.require(sample, [])),
            (outside, lambda: finite.assess(Constant(2), sample)),
            (outside, lambda: finite.minimisers(sample, constants(0, 2))),
            (
                "the hypothesis 3 is outside the class F",
                lambda: ProblemStatement().require(sample, [3]),
            ),
            (
                "total must be given, to say what Λ is for 2 baseline cases",
                lambda: worst_error([h], total=only_case).assess(h, sample),
            ),
        ]
    )

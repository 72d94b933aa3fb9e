from fractions import Fraction as F
from functools import partial
from operator import itemgetter

from learnlaws.spec.learners import naive_bayes
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import TreeRules
from learnlaws.spec.practical import algorithms
from learnlaws.spec.practical.cases import Case, Constant, observations
from learnlaws.spec.practical.linear import Linear
from tests.spec.messages import assert_refusals

HALF = F(1, 2)
ZERO, ONE = Constant(0), Constant(1)


def bits():
    return Sample([[0], [1], [3], [4], [9]], [0, 1, 1, 0, 0])


def weather():
    """The classes weigh 3 and 4. Of those, 2 and 1 have sun, and 3 and 1 are calm."""
    rows = [("sun", "calm"), ("rain", "calm"), ("sun", "gale"), ("fog", "calm"), ("rain", "gale")]
    return Sample(rows, [0, 0, 1, 1, 1], [2, 1, 1, 1, 2])


def terms(learner, f, sample):
    found = learner.assess(f, sample)
    return found.inconsistencies, found.total


def rows_near(learner, sample):
    [cases] = learner.assess(ONE, sample).counterparts
    return [case.row for case in cases]


def test_the_fitting_learners_set_each_row_against_its_hypothetical_case():
    """f gives 1/2, −3 and −3, and ‖b‖² is 4."""
    f, sample = Linear([2], 1), Sample([[-0.25], [-2], [-2]], [1, -1, 1], [2, 1, 3])
    assert algorithms.erm().assess(f, sample).counterparts[1] == (Case((-2,), -3),)
    assert terms(algorithms.erm(), f, sample) == ((HALF, 2, 4), 1 + 2 + 12)
    assert terms(algorithms.svm(3), f, sample) == ((HALF, 0, 4), 3 * 4 + F(1 + 12, 6))
    assert terms(algorithms.svr(1, 3), f, sample) == ((0, 1, 3), 1 + 9 + 3 * 4)
    assert terms(algorithms.svr(0, 3), f, sample) == ((HALF, 2, 4), 15 + 3 * 4)


def test_smoothing_is_least_inconsistent_at_the_mean():
    sample = Sample([["a"], ["b"], ["c"]], [2, 10, 99], [3, 1, 1])
    learner = algorithms.smoothing(["z"], lambda T: observations(T, lambda row: row < 2))
    assert learner.assess(ONE, sample).baseline == (Case(("z",), 1),)
    assert terms(learner, ONE, sample) == ((3,), 3)
    assert learner.minimisers(sample) == (Constant(4),)
    assert algorithms.smoothing(["z"], lambda T: []).minimisers(sample) == (ZERO,)


def test_k_nearest_takes_the_majority_and_both_labels_at_a_tie():
    assert terms(algorithms.k_nearest([2], 3), ONE, bits()) == ((F(1, 3),), F(1, 3))
    for k, best in [(1, (ONE,)), (3, (ONE,)), (4, (ZERO, ONE)), (5, (ZERO,))]:
        assert algorithms.k_nearest([2], k).minimisers(bits()) == best


def test_tied_neighbours_go_to_the_earliest_rows_unless_others_are_chosen():
    assert rows_near(algorithms.k_nearest([2], 3), bits()) == [0, 1, 2]
    assert rows_near(algorithms.k_nearest([2], 3, lambda row: row in (1, 2, 3)), bits()) == [
        1,
        2,
        3,
    ]
    assert rows_near(algorithms.k_nearest(["sun", "calm"], 1, lambda row: row == 0), weather()) == [
        0
    ]


def test_a_weighted_neighbour_gives_only_the_copies_that_are_needed():
    sample = Sample([[0], [1]], [1, 0], [2, 9])
    assert terms(algorithms.k_nearest([0], 5), ZERO, sample) == ((F(2, 5),), F(2, 5))


def test_a_trees_counterparts_are_the_rows_of_the_querys_leaf():
    assert rows_near(algorithms.tree([1]), bits()) == [1, 2]
    assert rows_near(algorithms.tree([1], TreeRules(max_depth=1)), bits()) == [0, 1, 2]
    assert rows_near(algorithms.tree(["sun", "calm"], leaf=[4, 0]), weather()) == [4, 0]
    assert algorithms.tree([1]).minimisers(bits()) == (ONE,)


def test_a_query_may_be_an_iterator():
    for learner in (
        partial(algorithms.k_nearest, k=1),
        algorithms.tree,
        algorithms.practical_bayes,
    ):
        assert learner(iter([1])).minimisers(bits()) == (ONE,)


def test_dissent_is_the_papers_inconsistency_on_two_labels():
    papers, ours = (
        algorithms.smoothing([0], observations),
        algorithms.vote([0], observations, (0, 1)),
    )
    for h, mu in [(ZERO, F(2, 5)), (ONE, F(3, 5))]:
        assert terms(papers, h, bits()) == terms(ours, h, bits()) == ((mu,), mu)


def test_a_vote_takes_any_labels_and_each_once():
    learner, sample = (
        algorithms.vote([0], observations, list("abca")),
        Sample([[0]] * 4, list("aabc")),
    )
    assert learner.minimisers(sample) == (Constant("a"),)
    assert terms(learner, Constant("c"), sample) == ((F(3, 4),), F(3, 4))


def test_any_answer_can_be_imitated():
    learner = algorithms.imitating([0], lambda cases: sum(case.x[0] for case in cases))
    assert terms(learner, ONE, bits()) == ((16,), 16)


def test_section_7s_learner_multiplies_the_dissent_of_each_feature():
    found = algorithms.practical_bayes(["sun", "calm"]).assess(ONE, weather())
    assert found.baseline == (Case(("sun",), 1, feature=0), Case(("calm",), 1, feature=1))
    assert [[(case.row, case.x) for case in cases] for cases in found.counterparts] == [
        [(0, ("sun",)), (2, ("sun",))],
        [(0, ("calm",)), (1, ("calm",)), (3, ("calm",))],
    ]
    assert (found.inconsistencies, found.total) == ((F(2, 3), F(3, 4)), HALF)


def test_the_correction_divides_by_a_power_of_the_other_prior():
    sample, x0 = Sample([[0, 0, 0], [0, 0, 1], [0, 1, 0]], [0, 1, 1]), [0, 0, 0]
    papers, corrected = algorithms.practical_bayes(x0), algorithms.corrected_bayes(x0)
    assert [papers.total_inconsistency(h, sample) for h in (ZERO, ONE)] == [F(1, 6), F(1, 12)]
    assert corrected.total_inconsistency(ZERO, sample) == F(1, 6) / F(2, 3) ** 2
    assert corrected.total_inconsistency(ONE, sample) == F(1, 12) / F(1, 3) ** 2
    assert (papers.minimisers(sample), corrected.minimisers(sample)) == ((ONE,), (ZERO,))


def test_textbook_bayes_has_minus_the_joint_probability_for_its_total():
    x0, sample = ("sun", "calm"), weather()
    assert terms(algorithms.textbook_bayes(x0), ZERO, sample) == ((F(1, 3), 0), -F(2, 7))
    for h in (ZERO, ONE):
        learner = algorithms.textbook_bayes(x0, alpha=2, categories=[5, 3])
        joint = naive_bayes.joint(sample, x0, h.value, 2, (5, 3))
        assert learner.total_inconsistency(h, sample) == -joint


def test_textbook_bayes_stays_monotone_past_an_inconsistency_of_one():
    assert algorithms.textbook_bayes([0, 0]).total((3, 3), ZERO, weather()) == 0


def test_the_prior_is_that_of_the_label_at_the_query():
    """The hypothesis gives the first feature, so 1. The priors are 3/7 and 4/7."""
    x0, first = [1, 0], itemgetter(0)
    assert algorithms.textbook_bayes(x0).total((0, 0), first, weather()) == -F(4, 7)
    assert algorithms.corrected_bayes(x0).total((1, 1), first, weather()) == F(7, 3)


def test_each_statement_lists_its_parameters():
    for learner, parameters in [
        (algorithms.erm(), {}),
        (algorithms.svm(0.5), {"w": HALF}),
        (algorithms.svr(1, 2), {"epsilon": 1, "lam": 2}),
        (algorithms.smoothing([7], observations), {"x0": (7,)}),
        (algorithms.k_nearest([7], 3), {"x0": (7,), "k": 3}),
        (algorithms.tree([7]), {"x0": (7,), "rules": TreeRules()}),
        (algorithms.practical_bayes([7]), {"x0": (7,)}),
        (algorithms.textbook_bayes([7]), {"x0": (7,), "alpha": 0}),
    ]:
        assert learner.statement.parameters == parameters


def test_each_statement_has_the_papers_class_and_domains():
    functions, values = [ZERO, ONE, Constant(2), Linear([1])], [-1, 0, 1, 2, "a"]
    numbers, binary = values[:4], (functions[:2], True, [0, 1])
    for learner, expected in [
        (algorithms.erm(), (functions, True, numbers)),
        (algorithms.svm(1), (functions[3:], False, [-1, 1])),
        (algorithms.svr(1, 1), (functions[3:], False, numbers)),
        (algorithms.smoothing([0], observations), (functions[:3], True, numbers)),
        (algorithms.imitating([0], len), (functions[:3], True, values)),
        (algorithms.k_nearest([0], 1), binary),
        (algorithms.tree([0]), binary),
        (algorithms.practical_bayes([0]), binary),
        (algorithms.textbook_bayes([0]), binary),
    ]:
        statement = learner.statement
        hypotheses, feedback = filter(statement.has, functions), filter(statement.feedback, values)
        assert (list(hypotheses), statement.features((0, "a")), list(feedback)) == expected
    assert [y for y in values if algorithms.is_bit(y)] == [0, 1]


def test_a_query_is_checked_by_every_local_learner():
    for learner in (
        partial(algorithms.smoothing, near=observations),
        partial(algorithms.k_nearest, k=1),
        algorithms.tree,
        algorithms.practical_bayes,
        algorithms.textbook_bayes,
    ):
        assert_refusals(
            [
                ("x0 must be a sequence, not 0", partial(learner, 0)),
                ("x0 has 2 values for 1 features", partial(learner([0, 0]).assess, ONE, bits())),
            ]
        )


def test_a_wrong_call_names_its_cause():
    bayes = partial(algorithms.textbook_bayes, [0])
    assert_refusals(
        [
            ("w must be above 0, not 0", lambda: algorithms.svm(0)),
            ("epsilon must not be negative, not -1", lambda: algorithms.svr(-1, 1)),
            ("lam must be above 0, not 0", lambda: algorithms.svr(1, 0)),
            ("near must be a function of (sample), not 3", lambda: algorithms.smoothing([0], 3)),
            ("k must be at least 1, not 0", lambda: algorithms.k_nearest([0], 0)),
            ("k is 6, above the 5 rows", lambda: algorithms.k_nearest([0], 6).minimisers(bits())),
            (
                "chosen must be a function of (row), not []",
                lambda: algorithms.k_nearest([0], 1, []),
            ),
            ("x0[0] must be a number, not 'a'", lambda: algorithms.k_nearest(["a"], 1)),
            (
                "features[0][0] must be a number, not 'sun'",
                lambda: algorithms.k_nearest([0, 0], 1).minimisers(weather()),
            ),
            ("x0[0] must be a number, not 'a'", lambda: algorithms.tree(["a"])),
            ("rules must be a TreeRules, not 'gini'", lambda: algorithms.tree([0], "gini")),
            ("leaf must be a sequence, not 3", lambda: algorithms.tree([0], leaf=3)),
            (
                "a row of leaf must be at most 4, not 5",
                lambda: algorithms.tree([0], leaf=[5]).minimisers(bits()),
            ),
            ("labels must be a sequence, not 'ab'", lambda: bayes("ab")),
            ("labels is empty", lambda: bayes([])),
            ("alpha must not be negative, not -1", lambda: bayes(alpha=-1)),
            ("categories has 0 values for 1 features", lambda: bayes(alpha=1)),
            ("categories must be a sequence, not 2", lambda: bayes(categories=2)),
            ("categories[0] must be at least 1, not 0", lambda: bayes(categories=[0])),
        ]
    )

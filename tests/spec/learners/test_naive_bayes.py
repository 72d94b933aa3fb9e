from fractions import Fraction as F

from learnlaws.spec.learners import naive_bayes as bayes
from learnlaws.spec.learners.sample import Sample
from tests.spec.messages import assert_refusals

QUERY = ("sun", "calm")


def weather():
    """The classes weigh 3 and 4. Of those, 2 and 1 have sun, and 3 and 1 are calm."""
    rows = [("sun", "calm"), ("rain", "calm"), ("sun", "gale"), ("fog", "calm"), ("rain", "gale")]
    feedback = ["go", "go", "stay", "stay", "stay", "go"]
    return Sample([*rows, ("snow", "breeze")], feedback, [2, 1, 1, 1, 2, 0])


def test_masses_add_the_weights_of_rows():
    sample = weather()
    assert [bayes.class_mass(sample, label) for label in ("go", "stay", "other")] == [3, 4, 0]
    assert [bayes.value_mass(sample, QUERY, j) for j in (0, 1)] == [3, 4]
    assert [bayes.shared_mass(sample, QUERY, j, "go") for j in (0, 1)] == [2, 3]
    assert (bayes.classes(sample), bayes.seen_categories(sample)) == (("go", "stay"), (3, 2))


def test_the_score_is_the_prior_times_each_features_likelihood():
    sample = weather()
    assert bayes.prior(sample, "stay") == F(4, 7)
    assert bayes.value_likelihood(sample, QUERY, 0, "go") == F(2, 3)
    assert bayes.likelihood(sample, QUERY, "stay") == F(1, 4) * F(1, 4)
    assert bayes.joint(sample, QUERY, "go") == F(3, 7) * F(2, 3) * 1


def test_smoothing_adds_alpha_to_the_count_of_every_category():
    smoothed = F(3, 7) * F(2 + 2, 3 + 2 * 5) * F(3 + 2, 3 + 2 * 4)
    assert bayes.joint(weather(), QUERY, "go", 2, (5, 4)) == smoothed


def normalised(go, stay):
    return {"go": go / (go + stay), "stay": stay / (go + stay)}


def test_the_posterior_smooths_by_one_over_the_categories_seen():
    go, stay = F(3, 6) * F(4, 5), F(2, 7) * F(2, 6)
    assert bayes.posterior(weather(), QUERY) == normalised(3 * go, 4 * stay)
    priors = {"go": F(1), "stay": F(9)}
    assert bayes.posterior(weather(), QUERY, priors=priors) == normalised(go, 9 * stay)


def test_the_posterior_takes_the_categories_that_are_declared():
    expected = normalised(3 * F(4, 13) * F(5, 5), 4 * F(3, 14) * F(3, 6))
    assert bayes.posterior(weather(), QUERY, 2, categories=[5, 1]) == expected


def test_a_query_that_no_class_can_give_leaves_every_label_legal():
    assert bayes.posterior(weather(), ("hail", "calm"), 0) == {"go": 0, "stay": 0}
    assert bayes.bayes_answers(weather(), ("hail", "calm"), 0) == {"go", "stay"}
    assert bayes.practical_answers(weather(), ("hail", "calm")) == {"go", "stay"}


def test_smoothing_moves_the_answer_towards_the_larger_class():
    """The scores are (1 + α)/(1 + nα) and 3α/(3 + nα), with n categories."""
    sample = Sample([["a"], ["b"]], [0, 1], [1, 3])
    assert bayes.bayes_answers(sample, ["a"]) == {0}
    assert bayes.bayes_answers(sample, ["a"], 2) == {1}
    assert bayes.bayes_answers(sample, ["a"], categories=[3]) == {0, 1}


def test_dissent_is_the_share_of_rows_with_the_value_that_have_another_label():
    sample = weather()
    assert [bayes.dissent(sample, QUERY, j, "stay") for j in (0, 1)] == [F(2, 3), F(3, 4)]
    assert bayes.total_dissent(sample, QUERY, "go") == F(1, 3) * F(1, 4)


def test_section_7s_learner_is_not_naive_bayes():
    sample, x = Sample([[0, 0, 0], [0, 0, 1], [0, 1, 0]], [0, 1, 1]), [0, 0, 0]
    assert (bayes.practical_answers(sample, x), bayes.bayes_answers(sample, x, 0)) == ({1}, {0})


def test_a_wrong_call_names_its_cause():
    one = Sample([[0]], [0])
    assert_refusals(
        [
            ("sample must be a Sample, not []", lambda: bayes.posterior([], [0])),
            ("x has 2 values for 1 features", lambda: bayes.practical_answers(one, [0, 0])),
            ("alpha must not be negative, not -1", lambda: bayes.posterior(one, [0], -1)),
            (
                "categories has 2 values for 1 features",
                lambda: bayes.posterior(one, [0], categories=[1, 1]),
            ),
            (
                "categories[0] must be at least 1, not 0",
                lambda: bayes.posterior(one, [0], categories=[0]),
            ),
        ]
    )


def test_the_posterior_is_in_proportion_to_the_score():
    sample = weather()
    scores = {label: bayes.joint(sample, QUERY, label, 2, (5, 4)) for label in ("go", "stay")}
    wanted = {label: score / sum(scores.values()) for label, score in scores.items()}
    assert bayes.posterior(sample, QUERY, 2, categories=(5, 4)) == wanted

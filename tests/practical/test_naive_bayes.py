from fractions import Fraction as F

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learnlaws import InputError
from learnlaws.impl.learners import NaiveBayes, PracticalBayes
from learnlaws.spec import practical
from learnlaws.spec.learners import naive_bayes as spec
from learnlaws.spec.learners.sample import Sample
from tests.practical.tables import classes, tables

nominal = tables(classes, st.sampled_from(["a", "b", 1, "1"]), most=8)
alphas = st.sampled_from([0, 0.5, 1])
DISAGREEMENT = [[0, 0, 0], [0, 0, 1], [0, 1, 0]], [0, 1, 1]


@settings(max_examples=60)
@given(nominal, alphas)
def test_naive_bayes_agrees_with_its_spec(table, alpha):
    X, y, weights, queries = table
    model, sample = NaiveBayes(alpha).fit(X, y, weights), Sample(X, y, weights)
    for x in queries[-4:]:
        exact = spec.posterior(sample, x, alpha)
        if not any(exact.values()):
            with pytest.raises(InputError, match="unseen in each class"):
                model.predict([x])
            continue
        assert model.predict([x])[0] == min(spec.bayes_answers(sample, x, alpha))
        assert model.predict_proba([x])[0] == pytest.approx(
            [exact[c] for c in model.classes_], abs=1e-12
        )


@settings(max_examples=60)
@given(nominal)
def test_section_7s_learner_agrees_with_its_spec(table):
    X, y, weights, queries = table
    model, sample = PracticalBayes().fit(X, y, weights), Sample(X, y, weights)
    for x in queries[-4:]:
        assert model.predict([x])[0] in spec.practical_answers(sample, x)


@settings(max_examples=40)
@given(nominal, alphas)
def test_textbook_bayes_is_an_instance_of_the_paradigm(table, alpha):
    X, y, weights, queries = table
    sample, x = Sample(X, y, weights), queries[-1]
    learner = practical.textbook_bayes(x, spec.classes(sample), alpha, spec.seen_categories(sample))
    assert practical.violations(learner, sample) == []
    assert {h.value for h in learner.minimisers(sample)} == spec.bayes_answers(sample, x, alpha)


def test_the_two_forms_disagree():
    explanation = PracticalBayes().fit(*DISAGREEMENT).explain([0, 0, 0])
    totals = {each.hypothesis.value: each.total for each in explanation.assessments}
    assert (explanation.prediction, totals) == (1, {0: F(1, 6), 1: F(1, 12)})
    assert NaiveBayes(alpha=0).fit(*DISAGREEMENT).explain([0, 0, 0]).prediction == 0


def test_an_unseen_category_has_a_defined_answer():
    X, y = pd.DataFrame({"sky": ["sun", "sun", "rain"], "wind": [1, 1, 2]}), ["go", "go", "stay"]
    query = pd.DataFrame({"sky": ["snow"], "wind": [2]})
    assert PracticalBayes().fit(X, y).predict(query).tolist() == ["stay"]
    assert NaiveBayes().fit(X, y).predict_proba(query)[0] == pytest.approx([9 / 25, 16 / 25])
    assert NaiveBayes().fit(X, y).explain(query.iloc[0]).prediction == "stay"


def test_an_unseen_category_is_left_out_of_the_explanation_too():
    explanation = PracticalBayes().fit([["a", "x"], ["b", "y"]], [0, 1]).explain(["z", "y"])
    assert [(each.hypothesis.value, each.total) for each in explanation.assessments] == [
        (1, 0),
        (0, 1),
    ]


def test_thousands_of_features_do_not_underflow():
    X = [[0] * 3000, [1] * 3000, [1] * 3000]
    query = [[0] * 1500 + [1] * 1500]
    assert NaiveBayes().fit(X, [0, 1, 1]).predict(query).tolist() == [0]


@pytest.mark.parametrize("missing", [None, float("nan"), pd.NA])
@pytest.mark.parametrize("model", [NaiveBayes(), PracticalBayes()])
def test_a_missing_value_is_no_category(model, missing):
    with pytest.raises(InputError):
        model.fit([["a"], [missing]], [0, 1])

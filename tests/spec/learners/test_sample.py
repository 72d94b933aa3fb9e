from fractions import Fraction as F

from learnlaws.spec.learners.sample import Sample, dot
from learnlaws.spec.reading import exact
from tests.spec.messages import assert_refusals


def test_a_sample_holds_its_rows_exactly():
    sample = Sample([[0.5, "a"], [2, "b"], [3, "a"]], ["yes", 1.0, 0.25])
    assert (sample.size, sample.dimension, sample.total_weight) == (3, 2, 3)
    assert sample.features == ((F(1, 2), "a"), (2, "b"), (3, "a"))
    assert sample.feedback == ("yes", 1, F(1, 4))
    assert (sample.x(1), sample.y(1)) == ((2, "b"), 1)
    assert (sample.weight(1), sample.weighted(1, 7)) == (1, 7)
    assert sample.read_query("x", [0.5, "z"]) == (F(1, 2), "z")


def test_look_ups_past_the_last_row_are_total():
    sample = Sample([[1]], [1], [1])
    assert (sample.x(1), sample.y(1), sample.weight(1)) == ((), 0, 0)


def test_weights_scale_what_a_row_adds():
    sample = Sample([[0], [1], [2]], [0, 0, 0], [0.5, 0, 3])
    assert sample.weights == (F(1, 2), 0, 3)
    assert sample.total_weight == F(7, 2)
    assert [sample.weighted(i, 4) for i in range(3)] == [2, 0, 12]


def test_the_matrix_products():
    sample = Sample([[1, 2], [3, 4], [5, 6]], [0, 0, 0])
    assert dot((2, 3), (10, 100)) == 320
    assert sample.times((10, 1)) == (12, 34, 56)
    assert sample.combination((100, 10, 1)) == (135, 246)


def test_labels_may_stay_nominal_where_features_may_not():
    sample = Sample([[0]], ["a"])
    sample.require_numbers(in_feedback=False)
    assert_refusals(
        [
            ("feedback[0] must be a number, not 'a'", sample.require_numbers),
            ("features[0][1] must be a number, not 'a'", Sample([[0, "a"]], [0]).require_numbers),
        ]
    )


def test_a_wrong_call_names_its_cause():
    one, nan = Sample([[0]], [0]), float("nan")
    assert_refusals(
        [
            ("features has no rows", lambda: Sample([], [])),
            ("features must be a sequence, not 3", lambda: Sample(3, [])),
            ("features[0] must be a sequence, not 0", lambda: Sample([0, 1], [0, 1])),
            ("features[1] has 2 values for 1 features", lambda: Sample([[0], [1, 2]], [0, 1])),
            ("features[0][0] must be finite, not nan", lambda: Sample([[nan]], [0])),
            ("feedback has 2 values for 1 rows", lambda: Sample([[0]], [0, 1])),
            ("feedback[0] must be a number, not None", lambda: Sample([[0]], [None])),
            ("weights has 0 values for 1 rows", lambda: Sample([[0]], [0], [])),
            ("weights[0] must be a number, not 'a'", lambda: Sample([[0]], [0], ["a"])),
            ("weights[1] must not be negative, not -1", lambda: Sample([[0]] * 2, [0, 0], [2, -1])),
            ("weights are all zero", lambda: Sample([[0]], [0], [0])),
            ("x has 2 values for 1 features", lambda: one.read_query("x", [0, 0])),
            ("x[0] must be a number, not 'a'", lambda: one.read_query("x", ["a"], exact)),
        ]
    )

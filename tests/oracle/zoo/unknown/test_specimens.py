"""Each wrong learner shows its bug on an input where its right parent does not."""

import pickle
from functools import partial

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import is_classifier

from tests.oracle.zoo.unknown import RIGHT, WRONG
from tests.oracle.zoo.unknown import demonstrations as show
from tests.oracle.zoo.unknown.demonstrations import COUNTS, LABELS, QUERIES, TARGETS, X

WHOLE = (10 * X + 50).round()
# X again, with each entry stored as two halves.
HALVES = sparse.csr_array(
    (X.ravel().repeat(2) / 2, np.tile([0, 0, 1, 1, 2, 2], 24), 6 * np.arange(25)), shape=X.shape
)


def same_as(rows, other_form, **options):
    return partial(show.form_is_immaterial, rows=rows, other_form=other_form, **options)


EXPECTATIONS = {
    "unweighted_priors": show.weights_repeat_rows,
    "squared_weights": show.weights_repeat_rows,
    "ghost_thresholds": partial(show.weights_repeat_rows, counts=np.array([1, 0] * 12)),
    "weights_in_data_type": same_as(X.round(), X.round().astype(int), sample_weight=COUNTS / 2),
    "balance_by_counts": show.weights_repeat_rows,
    "unweighted_sparse_centre": same_as(X, sparse.csr_array(X), sample_weight=COUNTS),
    "lower_weighted_median": show.weights_repeat_rows,
    "uniform_bootstrap": show.weightless_class_is_never_predicted,
    "weightless_class": show.weightless_class_is_never_predicted,
    "positions_for_labels": partial(show.predicts_known_labels, names=[1, 2, 3]),
    "clipped_labels": partial(show.predicts_known_labels, names=["ant", "beetle", "cricket"]),
    "unsorted_classes": show.order_of_classes_is_immaterial,
    "shifted_votes": show.rare_class_takes_no_distant_votes,
    "integer_targets": show.integer_targets_act_as_floats,
    "wrapping_distances": same_as(WHOLE, WHOLE.astype(np.uint8)),
    "cancelling_variance": show.shift_is_immaterial,
    "zero_scale": partial(show.answers_are_finite, rows=X * [1, 1, 0]),
    "pooled_target_mean": show.targets_are_fitted_apart,
    "repeated_entries": same_as(X, HALVES),
    "columns_as_rows": same_as(X[:3], sparse.csc_array(X[:3]), y=TARGETS[:3]),
    "memory_order": same_as(X, np.asfortranarray(X)),
    "overwritten_weights": show.arguments_survive_fit,
    "centred_in_place": show.arguments_survive_fit,
    "remembering_refit": show.refit_forgets,
    "clamped_parameter": show.refit_forgets,
    "frozen_parameter": partial(show.set_params_takes_effect, bandwidth=2.0),
    "lossy_pickle": show.pickle_predicts_alike,
    "forgotten_clock": show.pickle_learns_alike,
    "stale_covariance": show.asking_changes_nothing,
    "falsy_seed": show.seed_fixes_the_fit,
    "global_shuffle": show.seed_fixes_the_fit,
    "fresh_lots": show.predictions_repeat,
    "reused_seeds": show.warm_start_matches_cold,
    "averaged_variances": partial(show.batching_is_immaterial, size=6),
    "restarted_clock": partial(show.batching_is_immaterial, size=6),
    "batch_local_codes": partial(show.batching_is_immaterial, size=2),
    "batch_scaling": show.rows_are_answered_apart,
    "dropped_last_chunk": partial(show.rows_are_answered_apart, queries=np.tile(QUERIES, (3, 1))),
    "squeezed_row": partial(show.rows_are_answered_apart, last=1),
    "underflowing_kernel": partial(show.answers_are_finite, queries=[[50.0, 0.0, 0.0]]),
    "priorless_probabilities": show.prediction_is_most_probable,
    "unnormalised_logs": show.logs_match_probabilities,
    "flipped_margin": show.positive_margin_means_second_class,
    "variance_for_std": show.std_matches_cov,
    "shared_stages": show.first_stage_is_one_round,
    "unseen_missing": partial(show.answers_are_finite, queries=[[np.nan, 0.0, 0.0]]),
    "unchecked_names": show.reordered_frame_is_refused_or_aligned,
}


@pytest.mark.parametrize("name", WRONG)
def test_the_bug_shows_in_the_wrong_learner_and_not_in_its_parent(name):
    wrong, holds = WRONG[name], EXPECTATIONS[name]
    parent = type(wrong).__base__
    assert parent in {type(right) for right in RIGHT.values()}
    assert holds(parent(**wrong.get_params()))
    assert not holds(wrong)


def test_every_specimen_can_be_pickled():
    specimens = RIGHT | WRONG
    for name, restored in pickle.loads(pickle.dumps(specimens)).items():
        assert type(restored) is type(specimens[name])
        assert restored.get_params() == specimens[name].get_params()


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_learner_learns(name):
    # A constant scores at most 0.5: half the labels are 0, and the mean has an R² of 0.
    constant = 0.5 if is_classifier(RIGHT[name]) else 0.0
    assert show.fit(RIGHT[name], y=LABELS).score(X, LABELS) > constant

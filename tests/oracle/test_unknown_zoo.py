"""The general laws, on learners of classes that the oracle does not know."""

import pytest

from learnlaws import check
from tests.oracle.helpers import assert_snippet_fails
from tests.oracle.zoo.unknown import RIGHT, WRONG

CAUGHT_BY = {
    "answers": "underflowing_kernel",
    "probabilities": "priorless_probabilities zero_scale",
    "decisions": "flipped_margin",
    "log-probabilities": "unnormalised_logs",
    "missing-values": "unseen_missing",
    "large-inputs": "dropped_last_chunk",
    "labels": "positions_for_labels clipped_labels",
    "targets": "integer_targets",
    "containers": "memory_order",
    "dtypes": "weights_in_data_type wrapping_distances",
    "sparse": "columns_as_rows unweighted_sparse_centre",
    "weights": "squared_weights unweighted_priors balance_by_counts lower_weighted_median",
    "zero-weights": "uniform_bootstrap ghost_thresholds weightless_class shifted_votes",
    "batching": "squeezed_row batch_scaling",
    "refit": "remembering_refit",
    "seed-honoured": "falsy_seed global_shuffle",
    "persistence": "forgotten_clock lossy_pickle",
    "parameters": "frozen_parameter clamped_parameter",
    "incremental": "stale_covariance unsorted_classes reused_seeds averaged_variances "
    "batch_local_codes",
    "inputs-unchanged": "centred_in_place overwritten_weights",
    "stages": "shared_stages",
    "covariance": "variance_for_std",
    "column-names": "unchecked_names",
    "several-targets": "pooled_target_mean",
}
MISSED = {"cancelling_variance", "fresh_lots", "repeated_entries", "restarted_clock"}
CAUGHT = [
    pytest.param(name, law, marks=[pytest.mark.slow] * (place > 0))
    for law, names in CAUGHT_BY.items()
    for place, name in enumerate(names.split())
]


def test_each_wrong_learner_is_accounted_for():
    assert {case.values[0] for case in CAUGHT} == WRONG.keys() - MISSED


@pytest.mark.parametrize(("name", "law"), CAUGHT)
def test_a_wrong_learner_is_caught(name, law):
    (failure,) = check(WRONG[name], laws=[law]).failures
    assert "learnlaws" not in failure.snippet
    assert_snippet_fails(failure)


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.parametrize("effort", [0.1, pytest.param(1, marks=pytest.mark.slow)])
def test_a_right_learner_raises_no_alarm(name, effort):
    report = check(RIGHT[name], effort=effort)
    assert report.ok, str(report)
    assert not report.exact

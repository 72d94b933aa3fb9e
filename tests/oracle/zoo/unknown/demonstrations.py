"""Things a user may expect of an estimator. Each function says whether one holds on one input."""

import pickle

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier

_rng = np.random.default_rng(0)
LABELS = np.array([0, 1, 2, 0, 0, 1] * 4)
X = _rng.normal(size=(24, 3)) + LABELS[:, None]
TARGETS = X @ [1.0, -2.0, 0.5] + 3 + _rng.normal(size=24)
QUERIES = _rng.normal(1, 1.5, size=(60, 3))
COUNTS = np.array([1, 3, 2, 1] * 6)


def y_for(model):
    return (LABELS if is_classifier(model) else TARGETS).copy()


def fit(model, rows=X, y=None, **options):
    return clone(model).fit(rows, y_for(model) if y is None else y, **options)


def answers(model, queries=QUERIES):
    methods = ["predict_proba", "decision_function", "predict"]
    return getattr(model, next(name for name in methods if hasattr(model, name)))(queries)


def close(a, b):
    return np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=1e-4, atol=1e-4)


def alike(a, b, queries=QUERIES):
    return close(answers(a, queries), answers(b, queries))


def weights_repeat_rows(model, counts=COUNTS):
    repeated = fit(model, X.repeat(counts, axis=0), y_for(model).repeat(counts))
    return alike(fit(model, sample_weight=counts), repeated)


def weightless_class_is_never_predicted(model):
    return 0 not in fit(model, sample_weight=LABELS != 0).predict(X)


def form_is_immaterial(model, rows, other_form, y=None, **options):
    a, b = fit(model, rows, y, **options), fit(model, other_form, y, **options)
    return close(answers(a, rows), answers(b, other_form))


def predicts_known_labels(model, names):
    return set(fit(model, y=np.array(names)[LABELS]).predict(QUERIES)) <= set(names)


def order_of_classes_is_immaterial(model):
    a, b = (clone(model).partial_fit(X, LABELS, classes=c) for c in ([0, 1, 2], [2, 0, 1]))
    return close(a.predict(QUERIES), b.predict(QUERIES))


def rare_class_takes_no_distant_votes(model):
    rows = np.array([[-100.0]] + [[0.0]] * 10 + [[100.0]] * 10)
    return fit(model, rows, [0] + [1] * 10 + [2] * 10).predict_proba([[100.0]])[0, 2] == 1


def integer_targets_act_as_floats(model):
    return alike(fit(model, y=TARGETS.round()), fit(model, y=TARGETS.round().astype(int)))


def shift_is_immaterial(model):
    return close(answers(fit(model)), answers(fit(model, X + 1e8), QUERIES + 1e8))


def answers_are_finite(model, rows=X, queries=QUERIES):
    with np.errstate(all="ignore"):
        return np.isfinite(answers(fit(model, rows), queries)).all()


def targets_are_fitted_apart(model):
    both = fit(model, y=np.column_stack([TARGETS, TARGETS + 10]))
    return close(both.predict(QUERIES)[:, 0], fit(model).predict(QUERIES))


def arguments_survive_fit(model):
    y, w = y_for(model), COUNTS.astype(float)
    fit(model, y=y, sample_weight=w)
    return close(y, y_for(model)) and close(w, COUNTS)


def refit_forgets(model):
    return alike(fit(model, X[:3], y_for(model)[:3]).fit(X, y_for(model)), fit(model))


def set_params_takes_effect(model, **params):
    changed = clone(model).set_params(**params).fit(X, y_for(model))
    return alike(changed, fit(type(model)(**params)))


def pickle_predicts_alike(model):
    model = fit(model)
    return np.array_equal(answers(model), answers(pickle.loads(pickle.dumps(model))))


def pickle_learns_alike(model):
    model = fit(model)
    restored = pickle.loads(pickle.dumps(model))
    return alike(model.partial_fit(X, TARGETS), restored.partial_fit(X, TARGETS))


def asking_changes_nothing(model):
    asked, unasked = fit(model), fit(model)
    asked.predict(QUERIES, return_std=True)
    a, b = (m.partial_fit(X, TARGETS).predict(QUERIES, return_std=True) for m in (asked, unasked))
    return close(a, b)


def seed_fixes_the_fit(model):
    state = np.random.get_state()
    fits = []
    for global_seed in (1, 2):
        np.random.seed(global_seed)
        fits.append(fit(model))
    np.random.set_state(state)
    return alike(*fits)


def predictions_repeat(model):
    model = fit(model, X[:2], LABELS[:2])
    return close(model.predict(QUERIES), model.predict(QUERIES))


def warm_start_matches_cold(model):
    grown = fit(clone(model).set_params(n_estimators=5, warm_start=True))
    return alike(grown.set_params(n_estimators=model.n_estimators).fit(X, LABELS), fit(model))


def batching_is_immaterial(model, size):
    y, options = y_for(model), {"classes": [0, 1, 2]} if is_classifier(model) else {}
    batched = clone(model)
    for start in range(0, len(X), size):
        batched.partial_fit(X[start : start + size], y[start : start + size], **options)
    return alike(batched, clone(model).partial_fit(X, y, **options))


def rows_are_answered_apart(model, queries=QUERIES, last=5):
    model = fit(model)
    return close(answers(model, queries)[-last:], answers(model, queries[-last:]))


def prediction_is_most_probable(model):
    model = fit(model)
    return close(model.predict(QUERIES), model.predict_proba(QUERIES).argmax(axis=1))


def logs_match_probabilities(model):
    model = fit(model)
    return close(np.exp(model.predict_log_proba(QUERIES)), model.predict_proba(QUERIES))


def positive_margin_means_second_class(model):
    model = fit(model, y=LABELS.clip(max=1))
    return close(model.decision_function(QUERIES) > 0, model.predict(QUERIES))


def std_matches_cov(model):
    model = fit(model)
    std, cov = model.predict(X, return_std=True)[1], model.predict(X, return_cov=True)[1]
    return close(std**2, cov.diagonal())


def first_stage_is_one_round(model):
    stages = list(fit(model).staged_predict(QUERIES))
    return close(stages[0], fit(clone(model).set_params(n_estimators=1)).predict(QUERIES))


def reordered_frame_is_refused_or_aligned(model):
    frame = pd.DataFrame(X, columns=["a", "b", "c"])
    model = fit(model, frame)
    expected = model.predict(frame)
    try:
        return close(model.predict(frame[["c", "a", "b"]]), expected)
    except ValueError:
        return True

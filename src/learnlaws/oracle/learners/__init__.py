"""The laws of classifiers and regressors, whatever their contract."""

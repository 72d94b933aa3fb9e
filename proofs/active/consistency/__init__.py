"""The positive results: which estimators stay consistent, whatever the base strategy asks."""

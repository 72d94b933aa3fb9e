"""Holds estimators and query strategies to the specs."""

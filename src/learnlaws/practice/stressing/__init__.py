"""Sees whether a query strategy gets stuck: alone, augmented, and beside random sampling."""

"""The definitions of the active-learning paper."""

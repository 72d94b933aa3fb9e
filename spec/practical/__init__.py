"""The definitions of the practical-learning paper."""

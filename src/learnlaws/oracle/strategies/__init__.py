"""Query strategies as subjects: one adapter over their interfaces, and the laws they must keep."""

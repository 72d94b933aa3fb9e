import pytest

from learnlaws.spec.schedules import growth, monotony


@pytest.fixture(autouse=True)
def _nothing_remembered():
    """Each test does its own work, whichever ran before it."""
    growth.growth_of.cache_clear()
    monotony._shape.cache_clear()

import learnlaws


def test_lazy_names_are_listed_for_help_and_completion():
    assert set(learnlaws.__all__) <= set(dir(learnlaws))

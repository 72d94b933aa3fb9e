from learnlaws.spec.callables import parameters, takes


def test_a_function_takes_the_counts_that_its_signature_allows():
    allowed = [count for count in range(5) if takes(lambda a, b, c=0: 0, count)]
    assert allowed == [2, 3]
    assert not takes("text", 1)


def test_parameters_are_listed_in_order():
    assert parameters(lambda b, a, *, c: 0) == ["b", "a", "c"]


def test_a_builtin_without_a_signature_gets_the_benefit_of_the_doubt():
    assert takes(max, 2)
    assert parameters(max) == []

import numbers

import pytest

from learnlaws.spec.arguments import InputError


@numbers.Real.register
class Opaque:
    """A real number that, like sympy's and mpmath's floats, does not give its exact value."""

    def __abs__(self):
        return self


def message(error, call, /, *arguments, **keywords):
    """The text of the error that the call must raise."""
    with pytest.raises(error) as raised:
        call(*arguments, **keywords)
    return str(raised.value)


def refusal(call, /, *arguments, **keywords):
    return message(InputError, call, *arguments, **keywords)


def assert_refusals(calls):
    """Each call raises an `InputError` with exactly the message that it is listed under."""
    for expected, call in calls:
        assert refusal(call) == expected, expected

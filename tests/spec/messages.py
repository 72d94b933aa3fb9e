import pytest

from learnlaws.spec.arguments import InputError


def message(error, call, /, *arguments, **keywords):
    """The text of the error that the call must raise."""
    with pytest.raises(error) as raised:
        call(*arguments, **keywords)
    return str(raised.value)


def refusal(call, /, *arguments, **keywords):
    return message(InputError, call, *arguments, **keywords)

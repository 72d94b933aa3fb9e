from tests.spec.messages import refusal


def assert_refusals(calls):
    """Each call raises an `InputError` with exactly the message that it is listed under."""
    for message, call in calls:
        assert refusal(call) == message, message

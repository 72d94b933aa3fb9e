"""Phrases that many messages need."""

import re


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def described(error: BaseException) -> str:
    """An exception from a user's code, short and on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split())[:400]


def for_a_terminal(text: str) -> str:
    """With control characters spelled out, so that a user's text cannot redraw the screen."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda each: repr(each[0])[1:-1], text)

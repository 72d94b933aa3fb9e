"""Phrases that many messages need."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def described(error: BaseException) -> str:
    """An exception from a user's code, short and on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split())[:400]

"""The time that each call into a subject may take."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from learnlaws.oracle.engine.law import Hang
from learnlaws.spec.arguments import InputError, positive, shown
from learnlaws.support.watchdog import Hung, within

Value = TypeVar("Value")

SECONDS = 20

_current: ContextVar[tuple[float, str, Any]] = ContextVar("limit", default=(SECONDS, "", None))


def read_timeout(timeout: float) -> float:
    if positive("timeout", timeout) > 86_400:
        raise InputError(f"timeout must be at most a day, not {shown(timeout)}")
    return float(timeout)


@contextmanager
def limited(seconds: float, law: str, case: Any = None) -> Iterator[None]:
    """The law and the case are named if a call can be neither finished nor interrupted."""
    token = _current.set((seconds, law, case))
    try:
        yield
    finally:
        _current.reset(token)


def limit() -> float:
    return _current.get()[0]


def timed(action: str, call: Callable[[], Value]) -> Value:
    seconds, law, case = _current.get()

    def what() -> str:
        return f"{action}, under the law {law}" + f", on {str(case)[:2000]}" * bool(case) + ","

    try:
        return within(seconds, call, what)
    except Hung as hung:
        allowed = "an answer within the timeout, which can be raised if the subject is only slow"
        raise Hang(f"{action} hung", observed=f"it {hung}", allowed=allowed) from None

"""Asks a strategy on a law's behalf, and sorts out whose fault an exception is."""

from collections.abc import Callable
from typing import Any, TypeVar

from learnlaws.oracle.engine.law import Crash, Hang, Undecidable
from learnlaws.oracle.engine.timing import timed
from learnlaws.oracle.strategies.adapter import Adapter, Call
from learnlaws.oracle.strategies.cases import case_of
from learnlaws.oracle.strategies.questions import Answer, NotIndices, Question
from learnlaws.oracle.strategies.seeding import seeded
from learnlaws.support.seeds import global_seed
from learnlaws.support.wording import described

Value = TypeVar("Value")

MODEL_FAILS = "the model alone fails on these labels"


class RowsRefused(Undecidable):
    """scikit-activeml documents that some strategies take candidates only as indices."""


def answer_to(
    adapter: Adapter,
    question: Question,
    *,
    call: Call | None = None,
    strategy: Any = None,
    globally: int | None = None,
) -> Answer:
    """The answer of `strategy`, by default a fresh copy, with the global generators seeded."""
    call = adapter.call(question) if call is None else call
    strategy = seeded(adapter.strategy, question.seed) if strategy is None else strategy
    with global_seed(question.seed if globally is None else globally):
        try:
            return _timed("the query", question, lambda: call.put_to(strategy))
        except Hang:
            raise
        except NotIndices as error:
            raise Crash("the reply is no batch of indices", observed=str(error)) from error
        except (Exception, SystemExit) as error:
            if question.as_rows and type(error).__name__ == "MappingError":
                raise RowsRefused("it takes candidates only as indices") from None
            if not _timed("the model", question, lambda: adapter.model_copes(question)):
                raise Undecidable(MODEL_FAILS) from None
            raise Crash.of("the query", error) from error


def consult(adapter: Adapter, question: Question, read: Callable[[Any, Any], Any]) -> Any:
    """What `read` makes of the strategy's fitted model and the candidates."""
    candidates = question.X[question.offered]
    try:
        return timed("the model", lambda: read(adapter.fitted_model(question), candidates))
    except Hang:
        raise
    except Exception as error:
        raise Undecidable(f"{MODEL_FAILS} ({described(error)[:70]})") from None


def _timed(action: str, question: Question, call: Callable[[], Value]) -> Value:
    """A probe has no case of its own, so a hang brings one."""
    try:
        return timed(action, call)
    except Hang as hang:
        hang.case = case_of(question)
        raise

"""Asks a strategy on a law's behalf, and sorts out whose fault an exception is."""

from typing import Any

from learnlaws.oracle.engine.law import Crash, Hang, Undecidable
from learnlaws.oracle.engine.timing import timed
from learnlaws.oracle.strategies.adapter import Adapter, Call
from learnlaws.oracle.strategies.cases import case_of
from learnlaws.oracle.strategies.questions import Answer, NotIndices, Question
from learnlaws.oracle.strategies.seeding import seeded
from learnlaws.support.seeds import global_seed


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
            return timed("the query", lambda: call.put_to(strategy))
        except Hang as hang:
            hang.case = case_of(question)
            raise
        except NotIndices as error:
            raise Crash("the reply is no batch of indices", observed=str(error)) from error
        except (Exception, SystemExit) as error:
            if question.as_rows and type(error).__name__ == "MappingError":
                raise RowsRefused("it takes candidates only as indices") from None
            if not adapter.model_copes(question):
                raise Undecidable("the model alone fails on these labels") from None
            raise Crash.of("the query", error) from error

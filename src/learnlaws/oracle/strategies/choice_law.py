"""The law that a batch is a best one by the strategy's formula, and not merely legal."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from learnlaws.oracle.engine.law import Case, Crash, Law, Undecidable, Violation
from learnlaws.oracle.strategies import cases
from learnlaws.oracle.strategies.asking import answer_to
from learnlaws.oracle.strategies.batch_laws import BatchLaws, broken
from learnlaws.oracle.strategies.best_batch import Judge
from learnlaws.oracle.strategies.questions import Question
from learnlaws.spec.generators.layouts import Dice

LAYOUTS = ("spread", "spread", "spread", "pairs", "grid")
MOST_PICKS = 6
HINT_CASES = 80


def choice_law(
    legal: BatchLaws,
    statement: str,
    judge: Judge,
    lookalikes: Mapping[str, Judge],
    cold_start: bool,
) -> Law:
    adapter = legal.adapter

    def draw(dice: Dice) -> Case:
        """Four candidates or more, which seldom all tie, and a batch of half of them at most."""
        case = cases.draw(replace(legal.scope, cold_start=cold_start), dice, layouts=LAYOUTS)
        most = min(len(cases.question_of(case).offered) // 2, MOST_PICKS)
        return case | {"batch_size": min(case["batch_size"], most)} if most > 1 else None

    def check(judge: Judge, question: Question) -> None:
        try:
            answer = answer_to(adapter, question)
        except Crash as crash:
            crash.blames = lambda: ["answers"]
            raise
        offered = question.offered.tolist()
        batch = sorted({offered.index(row) for row in answer.picks if row in offered})
        if not len(batch) == len(answer.indices) == question.batch_size:
            raise Undecidable("the batch itself is wrong (see the other laws)")
        if allowed := judge(adapter, question, batch):
            summary = f"the rows {answer.picks} are no best batch"
            raise broken(summary, answer, allowed, f"sorted(batch) != {sorted(answer.indices)}")

    def agreements(judge: Judge, failing: Case) -> int:
        """On how many fresh cases it holds, and 0 if it fails on any, or on the failing one."""
        agreed = 0
        try:
            for case in [failing, *(draw(Dice.of("hint", turn)) for turn in range(HINT_CASES))]:
                with suppress(Undecidable):
                    if case:
                        check(judge, cases.question_of(case))
                        agreed += case is not failing
        except Violation:
            return 0
        return agreed

    def hint(case: Case, violation: Violation) -> str:
        for name, other in () if isinstance(violation, Crash) else lookalikes.items():
            if (agreed := agreements(other, case)) >= HINT_CASES // 4:
                return f"behaves like {name}, which fits this case and {agreed} others"
        return ""

    law = legal.law("best-choice", statement, partial(check, judge), 200)
    return replace(law, cases=lambda: draw, main=True, hint=hint)

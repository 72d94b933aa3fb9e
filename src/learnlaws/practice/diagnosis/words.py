"""A diagnosis in words and tables, which the text and the page share."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from learnlaws.impl.estimates import Estimate
from learnlaws.practice.diagnosis.comparing import STABILITY_ROWS
from learnlaws.practice.diagnosis.results import SMOOTHNESS_LEVEL, Answers
from learnlaws.practice.tables import CLASSIFICATION, ENCODED, listed
from learnlaws.support.wording import counted

WIDTH = 100


@dataclass(frozen=True)
class Section:
    """The first of `rows` is their header."""

    question: str
    answer: str
    notes: list[str]
    rows: list[list[str]] = field(default_factory=list)


def sections(found: Answers) -> list[Section]:
    return [ask(found) for ask in (_smoothness, _outliers, _learners, _testing, _enough)]


def error_name(found: Answers) -> str:
    return "error rate" if found.table.task == CLASSIFICATION else "mean absolute error"


def text(found: Answers) -> str:
    lines = [_wrapped(f"{name:11} {fact}", "", 12) for name, fact in found.table.facts().items()]
    for section in sections(found):
        lines += ["", _wrapped(f"{section.question} {section.answer}", "", 2)]
        lines += [_wrapped(note, "  ", 2) for note in section.notes]
        widths = [max(map(len, column)) for column in zip(*section.rows, strict=True)]
        lines += ["    " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in section.rows]
    return "\n".join(lines)


def _wrapped(line: str, first: str, indent: int) -> str:
    return textwrap.fill(line, WIDTH, initial_indent=first, subsequent_indent=" " * indent)


def _number(value: float | None) -> str:
    return f"{value:,.0f}" if 999 < abs(value or 0) < 1e9 else f"{value:.3g}"


def _interval(estimate: Estimate) -> str:
    return f"{_number(estimate.mean)} [{_number(estimate.low)}, {_number(estimate.high)}]"


def _smoothness(found: Answers) -> Section:
    notes, answer = [], "Cannot tell: there are fewer than three distinct rows."
    if (near := found.smoothness) is not None:
        word = "Yes" if near.p_value <= SMOOTHNESS_LEVEL else "No evidence"
        answer = f"{word}: effect {near.effect:z.2f}, p = {near.p_value:.3g}."
        notes.append(
            f"Feedback differs by {_number(near.difference)} between neighbours, and by "
            f"{_number(near.by_chance)} between any two of {near.distinct_rows:,} rows. The effect "
            "is 0 for shuffled feedback, and 1 if neighbours always agree."
        )
    if found.identifiers:
        notes.append(
            f"Left out, as it only numbers or names the rows: {listed(list(found.identifiers))}. "
            "Drop it: your own learners still get it."
        )
    return Section("Do near features have near feedback?", answer, notes)


def _outliers(found: Answers) -> Section:
    rows = [[found.index_name, "suspicion", "feedback", "expected", "counterparts (feedback)"]]
    for each in found.suspects:
        others = ", ".join(f"{row.index} ({row.feedback})" for row in each.counterparts)
        rows.append(
            [each.row.index, _number(each.suspicion), each.row.feedback, each.expected, others]
        )
    worst = found.suspects[0]
    answer = (
        f"The least consistent is {found.index_name} {worst.row.index}: {worst.row.feedback}, "
        f"where {worst.expected} is expected."
    )
    note = "Each row is judged when it is held out. This is a ranking: a clean table has one too."
    return Section("Which rows are outliers?", answer, [note], rows)


def _learners(found: Answers) -> Section:
    (first, *others), leader = found.best, found.scores[0]
    answer = f"Cannot tell them apart: {', '.join(found.best)}." if others else f"{first}."
    if len(found.scores) == 1:
        answer = f"Only {first} was given."
    gaps = {pair.second: pair.difference for pair in found.pairs if pair.first == leader.name}
    rows = [["learner", error_name(found), "above the first", "instability"]]
    for score in found.scores:
        gap = _interval(gaps[score.name]) if score.name in gaps else ""
        rows.append([score.name, _number(score.held_out), gap, _number(score.instability)])
    notes = [
        f"A constant prediction errs by {_number(found.constant_error)}. The intervals hold "
        "together at 95%. Instability is the mean change in a prediction when one of up to "
        f"{STABILITY_ROWS} training rows is removed.",
        *(f"{score.name} was trained {ENCODED}." for score in found.scores if score.encoded),
    ]
    return Section("Which learner?", answer, notes, rows)


def _testing(found: Answers) -> Section:
    leader, rows = found.scores[0], [["learner", "training rows", "held-out rows", "gap"]]
    for score in found.scores:
        errors = (score.training, score.held_out, score.held_out - score.training)
        rows.append([score.name, *(_number(error) for error in errors)])
    answer = (
        f"For {leader.name}, {_number(leader.training)} on its training rows and "
        f"{_number(leader.held_out)} on held-out ones."
    )
    return Section("What is the error in testing?", answer, list(_duplicates(found)), rows)


def _duplicates(found: Answers) -> Iterator[str]:
    if not found.duplicates_grouped:
        yield "The features take so few values that equal rows fall on both sides of a split."
    elif found.duplicates:
        yield f"Equal rows stay on one side of a split: {counted(found.duplicates, 'duplicate')}."


def _enough(found: Answers) -> Section:
    curve, note = found.curve, "The learner cannot be fitted to half of the rows."
    if curve.gain is not None:
        note = (
            f"From half of the training rows to all, the gain for {curve.learner} is "
            f"{_interval(curve.gain)}. A gain shown to be under {_number(curve.negligible)} "
            "counts as level."
        )
    rows = [
        ["training rows", *(f"{size:,}" for size in curve.sizes)],
        [error_name(found), *(_number(error) for error in curve.errors)],
    ]
    return Section("Enough data?", f"{curve.verdict.capitalize()}.", [note], rows)

"""Proof on a bounded box, by halving it until interval arithmetic settles each piece."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from learnlaws.proofs.kernel.claims import Outcome
from learnlaws.proofs.kernel.derivation import NotProved, Record, derive
from learnlaws.proofs.kernel.evidence.smt import Guard, held_to_numbers
from learnlaws.proofs.kernel.sorts import REAL
from learnlaws.proofs.kernel.soundness import formulas_of, require_defined
from learnlaws.proofs.kernel.statements import arbitrary, on_terms, variables
from learnlaws.proofs.kernel.symbolic.evaluation import Evaluation, Node, Sample
from learnlaws.proofs.kernel.verdicts import Verdict
from learnlaws.spec.enclosure import Enclosure, Undecided, enclose
from learnlaws.spec.logic import Value, all_of, between
from learnlaws.spec.undefined import Undefined

MOST_PIECES = 10_000


class _OnIntervals(Evaluation):
    """What the intervals do not settle is undefined, so another part may still settle the whole."""

    def _compute(self, node: Node, bound: dict[str, Value], known: dict[Node, Value]) -> Value:
        try:
            value = super()._compute(node, bound, known)
        except Undecided as error:
            return Undefined(str(error))
        if node.kind == "if" and isinstance(value, Undefined):
            test, *branches = (self._value(child, bound, known) for child in node.children)
            if isinstance(test, Undefined) and all(map(_is_number, branches)):
                lows, highs = zip(
                    *((b.lower, b.upper) for b in map(enclose, branches)), strict=True
                )
                return Enclosure(min(lows), max(highs))
        return value


def _is_number(value: Value) -> bool:
    return isinstance(value, Enclosure | Fraction) or type(value) is int


def subdivision(record: Record, box: Mapping[str, Enclosure], guard: Guard) -> Outcome:
    said = record.claim.formal
    if variables(said) != dict.fromkeys(box, REAL):
        raise TypeError("a subdivision needs a range for each variable, and all must be Real")
    formulas = formulas_of(said, at := arbitrary(said))
    with on_terms():
        inside = all_of(*(between(side.lower, at[x], side.upper) for x, side in box.items()))
        facts: dict[str, Any] = derive(record, said(**at).premise, inside, None)
    record.discharged += require_defined(formulas)
    pending, pieces = [box], 0
    while pending:
        piece, sample, pieces = pending.pop(), Sample(0, (), 10**6), pieces + 1
        evaluate = _OnIntervals({f"{x}_": side for x, side in piece.items()}, sample)
        is_settled = evaluate(formulas.conclusion) is True
        if (is_settled or evaluate(formulas.premise) is False) and not sample.is_approximate:
            continue
        widest = max(piece, key=lambda x: piece[x].width / (box[x].width or 1), default=None)
        if (
            widest is None
            or pieces > MOST_PIECES
            or piece[widest].width <= box[widest].width / 2**40
        ):
            near = ", ".join(f"{x} = {float(side):.6g}" for x, side in piece.items())
            raise NotProved(f"intervals do not settle it near {near}: it is false or tight there")
        low, high = piece[widest].lower, piece[widest].upper
        halves = Enclosure(low, (low + high) / 2), Enclosure((low + high) / 2, high)
        pending += [{**piece, widest: half} for half in halves]
    facts |= held_to_numbers(record, formulas, guard)
    summary = f"true on each of {(pieces + 1) // 2:,} pieces of its box, by interval arithmetic"
    return record.outcome("subdivision", Verdict.PROVED, summary, facts)

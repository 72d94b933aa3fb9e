"""The counterexamples to a claim, written in its paper's symbols."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from decimal import Context
from os.path import commonprefix
from typing import Any, NamedTuple

from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.kernel import Verdict
from learnlaws.proofs.printing.notation import GREEK

FEWEST_DIGITS = 4
"""That the two ends of an enclosure must share, for those digits to stand for it."""


class Counterexample(NamedTuple):
    """`id` is the claim that it refutes. `at` and `where` are its values, each as `x = 1`."""

    id: str
    witness: Mapping[str, Any]
    at: list[str]
    where: list[str]


def counterexamples(audit: Audit, id: str) -> list[Counterexample]:
    """Those of a refuted claim, or else of the parts and the cited claims that show it false."""
    return [each for other in _false_in(audit, id, set()) for each in _own(audit, other)]


def _false_in(audit: Audit, id: str, seen: set[str]) -> Iterator[str]:
    judgement = audit.judgements[id]
    if judgement.verdict is Verdict.REFUTED and id not in seen:
        seen.add(id)
        yield id
        for other in (*(part.id for part in judgement.claim.parts), *judgement.claim.shown_by):
            yield from _false_in(audit, other, seen)


def _own(audit: Audit, id: str) -> list[Counterexample]:
    """The stored ones, which were chosen to be read, or else the first that was found."""
    evidence = audit.judgements[id].evidence
    found = [(e.method, e.witness) for e in evidence if e.witness and e.verdict is Verdict.REFUTED]
    stored = [each for each in found if each[0] == "witness"]
    return [written(audit, id, witness) for _, witness in stored or found[:1]]


def written(audit: Audit, id: str, witness: Mapping[str, Any]) -> Counterexample:
    symbols = _symbols(audit, id, [*witness["instance"], *witness["computed"]])
    at, where = (equations(witness[key], symbols) for key in ("instance", "computed"))
    return Counterexample(id, witness, at, where)


def in_its_symbols(audit: Audit, id: str, values: Mapping[str, Any]) -> list[str]:
    return equations(values, _symbols(audit, id, values))


def _symbols(audit: Audit, id: str, names: Iterable[str]) -> dict[str, str]:
    """Its paper's, but for any that would make two of the names look alike."""
    symbols = {**GREEK, **paper.symbols} if (paper := audit.paper(id)) else {}
    uses = Counter(word for name in set(names) for word in {name, symbols.get(name)})
    return {name: symbol for name, symbol in symbols.items() if uses[symbol] < 2}


def equations(named: Mapping[str, Any], symbols: Mapping[str, str] | None = None) -> list[str]:
    """With a paper's `symbols`, a name of several words is written as words.

    >>> equations({"eta": "1/3", "mean_area": "[0.30946712, 0.30946713]"}, {"eta": "η"})
    ['η = 1/3', 'mean area = 0.3094671…']
    """

    def word(name: str) -> str:
        is_a_phrase = symbols and re.match(r"[a-z]{2,}_", name)
        return (symbols or {}).get(name, name.replace("_", " ") if is_a_phrase else name)

    return [_equation(word(name), value) for name, value in named.items()]


def _equation(name: str, value: Any) -> str:
    match value:
        case {"values": Mapping() as listed, "elsewhere": other} if len(value) == 2:
            points = [f"{name}({str(at).strip('()')}) {_is(each)}" for at, each in listed.items()]
            return (
                f"{', '.join(points)} and {other} elsewhere" if points else f"{name}(·) = {other}"
            )
    return f"{name} {_is(value)}"


def _is(value: Any) -> str:
    text = _value(value)
    if ends := re.fullmatch(r"\[([-+.\de]+), ([-+.\de]+)\]", text):
        shared = commonprefix(ends.groups())  # noqa: RUF071
        is_plain = "." in shared and "e" not in text
        if is_plain and len(re.sub(r"\D", "", shared).lstrip("0")) >= FEWEST_DIGITS:
            return f"= {shared}…"
        return f"lies between {ends[1]} and {ends[2]}"
    if fraction := re.fullmatch(r"(-?\d+)/([1-9]\d{2,})", text):
        return f"= {text} ≈ {Context(prec=6).divide(int(fraction[1]), int(fraction[2]))}"
    return f"= {text}"


def _value(value: Any) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_value, value))})"
    return f"{{{', '.join(equations(value))}}}" if isinstance(value, Mapping) else str(value)

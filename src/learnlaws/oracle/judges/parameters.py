"""Reads the contract of a known class, or of a subclass of one, from its parameters.

Every parameter is either read, known to leave the mathematics alone, or at the known class's
default. With any other only the general laws apply: a verdict on another learner would mislead.
"""

import inspect
import numbers
from collections.abc import Callable, Collection
from typing import Any, NoReturn, TypeVar

import numpy as np

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges.learner import Learner
from learnlaws.oracle.judges.no_spec import AnyLearner
from learnlaws.oracle.strategies.formulas import contract_of
from learnlaws.oracle.strategies.interfaces import is_strategy
from learnlaws.oracle.subjects.adapters import adapt
from learnlaws.oracle.subjects.estimators import tag
from learnlaws.oracle.subjects.tasks import task_of
from learnlaws.spec.arguments import InputError, shown

ALWAYS_HARMLESS = ("n_jobs", "random_state", "verbose")


class Parameters:
    """A subject's parameters, which remember whether they have been read."""

    def __init__(self, subject: Any, known: type, harmless: Collection[str]) -> None:
        self.subject = subject
        self._defaults = {n: p.default for n, p in inspect.signature(known).parameters.items()}
        self._read = {*ALWAYS_HARMLESS, *harmless} & self._defaults.keys()

    @property
    def task(self) -> str:
        return task_of(adapt(self.subject))

    def __getitem__(self, name: str) -> Any:
        self._read.add(name)
        value = getattr(self.subject, name, self._defaults.get(name))
        return value.item() if isinstance(value, np.generic) else value

    def choice(self, name: str, meanings: dict[Any, Any]) -> Any:
        value = self[name]
        if not isinstance(value, str | numbers.Real | None) or value not in meanings:
            self.refuse(name)
        return meanings[value]

    def whole(self, name: str) -> Any:
        if not isinstance(self[name], numbers.Integral):
            self.refuse(name)
        return self[name]

    def refuse(self, *names: str) -> NoReturn:
        listed = ", ".join(f"{name}={shown(self[name])}" for name in names)
        raise InputError(f"inference does not model {listed}")

    def require_all_read(self) -> None:
        own = inspect.signature(type(self.subject)).parameters.values()
        names = [
            *self._defaults,
            *(p.name for p in own if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)),
        ]
        unread = [name for name in dict.fromkeys(names) if name not in self._read]
        if changed := [n for n in unread if not _means(self[n], self._defaults.get(n, ...))]:
            self.refuse(*changed)


def _means(value: Any, default: Any) -> bool:
    """0 means 0.0, and no options mean None."""
    if isinstance(value, numbers.Real) and isinstance(default, numbers.Real):
        return value == default or repr(value) == repr(default)
    return repr(value) == repr(default) or (default is None and repr(value) == "{}")


Reader = TypeVar("Reader", bound=Callable[[Parameters], Contract])

_readers: dict[tuple[str, str], tuple[Callable[[Parameters], Contract], Collection[str]]] = {}


def infers(
    package: str, *classes: str, harmless: Collection[str] = ()
) -> Callable[[Reader], Reader]:
    """Marks the function that reads a contract from the parameters of a package's classes."""

    def enter(read: Reader) -> Reader:
        _readers.update({(package, name): (read, harmless) for name in classes})
        return read

    return enter


def read_contract(subject: Any) -> Contract:
    """By the families that have been loaded. `inference.infer` loads them all first."""
    reason = "no exact spec is known for it"
    for known in type(subject).__mro__:
        if entry := _readers.get((known.__module__.partition(".")[0], known.__name__)):
            given = Parameters(subject, known, entry[1])
            try:
                contract = entry[0](given)
                given.require_all_read()
            except (InputError, TypeError) as error:
                reason = str(error)
                break
            return contract
    if is_strategy(subject):
        return contract_of(subject)
    return AnyLearner(task_of(adapt(subject)), reason=reason)


def infer_part(name: str, part: Any) -> Learner:
    """The contract of a part of a composite. Unless it is exact, the composite's cannot be."""
    contract, kind = read_contract(part), type(part).__name__
    if not isinstance(contract, Learner) or not contract.exact:
        raise InputError(f"its {name} is {kind}, and {contract.scope}")
    if tag(part, "input_tags.pairwise"):
        raise InputError(f"its {name} is {kind} on a precomputed table")
    return contract

"""`check` and `replay`: a subject, its contract and its laws, put together."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from learnlaws.oracle.engine import running, saved
from learnlaws.oracle.engine.law import Contract, Law
from learnlaws.oracle.engine.results import Report, Result
from learnlaws.oracle.engine.running import Options
from learnlaws.oracle.engine.source import name_of
from learnlaws.oracle.inference import infer
from learnlaws.spec.arguments import InputError, shown
from learnlaws.support.progress import progress_bar


@dataclass(frozen=True)
class Trial:
    """A subject, by name, with the laws that its contract implies."""

    subject: str
    contract: str
    laws: Mapping[str, Law]
    _broken: dict[tuple[str, float, int], bool] = field(default_factory=dict)

    @classmethod
    def of(cls, subject: Any, contract: Contract | None = None) -> "Trial":
        if isinstance(subject, type):
            raise InputError(f"subject must be an instance: write {subject.__name__}(...)")
        if contract is None:
            contract = infer(subject)
        if not isinstance(contract, Contract):
            raise InputError(
                f"contract must be one such as contracts.KNearest(k=3), not {shown(contract)}"
            )
        laws = {law.id: law for law in contract.laws(subject)}
        return cls(name_of(subject), repr(contract), laws)

    def run(self, law: str, options: Options) -> Result:
        result = running.run(self.laws[law], options, partial(self._fails, options))
        self._broken[law, options.effort, options.seed] = result.case is not None
        return self._named(result)

    def _fails(self, options: Options, law: str) -> bool:
        if (key := (law, options.effort, options.seed)) not in self._broken:
            fails = partial(self._fails, options)
            self._broken[key] = law in self.laws and running.is_broken(
                self.laws[law], options, fails
            )
        return self._broken[key]

    def report(self, options: Options, laws: Iterable[str] | None = None) -> Report:
        chosen = [law for law in self.laws if laws is None or law in laws]
        results = []
        with progress_bar(self.subject.partition("(")[0], len(chosen)) as advance:
            for law in chosen:
                results.append(self.run(law, options))
                advance()
        return Report(self.subject, self.contract, tuple(results))

    def rerun(self, law: str, case: Any, options: Options) -> Result:
        return self._named(running.rerun(self.laws[law], case, options))

    def _named(self, result: Result) -> Result:
        return replace(result, subject=self.subject, contract=self.contract)


def entries(subjects: Any) -> list[tuple[Any, Contract | None]]:
    """Reads a subject, a (subject, contract) pair, or a list of those."""

    def is_pair(entry: Any) -> bool:
        if not isinstance(entry, tuple | list) or len(entry) != 2:
            return False
        return isinstance(entry[1], Contract | type | None)

    is_many = isinstance(subjects, Iterable) and not isinstance(subjects, str)
    if is_pair(subjects) or not is_many or hasattr(subjects, "fit"):
        subjects = [subjects]
    found = [(entry[0], entry[1]) if is_pair(entry) else (entry, None) for entry in subjects]
    if not found:
        raise InputError("there is no subject to check")
    return found


def require_known(name: str, laws: Iterable[str], trials: Iterable[Trial]) -> None:
    known = dict.fromkeys(law for trial in trials for law in trial.laws)
    for law in laws:
        if law not in known:
            raise InputError(f"{name}: there is no law {shown(law)}, only {', '.join(known)}")


def save_in(directory: Path, result: Result) -> Path:
    path = saved.place_for(directory, result.subject, result.contract, result.law)
    result.save(path)
    return path


def check(
    subject: Any,
    contract: Contract | None = None,
    *,
    effort: float = 1,
    seed: int = 0,
    strict: bool = False,
    xfail: Mapping[str, str] | None = None,
    strict_xfail: bool = True,
    laws: Iterable[str] | None = None,
) -> Report:
    """Hold an estimator or a query strategy to the laws of its contract.

    The contract of a known class is read from its parameters. `effort` multiplies the number of
    cases. `strict` makes a fragile law fail. `xfail` maps the laws that are expected to fail to
    the reasons, and one that holds all the same is a failure unless `strict_xfail` is off. `laws`
    runs only the laws named.
    """
    xfail = {} if xfail is None else xfail
    options = Options(
        effort=effort, seed=seed, strict=strict, xfail=xfail, strict_xfail=strict_xfail
    )
    trial = Trial.of(subject, contract)
    require_known("xfail", xfail, [trial])
    if laws is not None:
        laws = [laws] if isinstance(laws, str) else list(laws)
        if not laws:
            raise InputError("laws selects nothing")
        require_known("laws", laws, [trial])
    return trial.report(options, laws)


def replay(
    path: str | os.PathLike[str],
    subject: Any,
    contract: Contract | None = None,
    *,
    strict: bool = False,
) -> Result:
    """Run a saved failure again. Of a list of subjects, the one that the file names is taken."""
    failure = saved.read(path)
    given = entries(subject) if contract is None else [(subject, contract)]
    trials = [Trial.of(*entry) for entry in given]
    if len(trials) > 1:
        wanted = failure["subject"], failure["contract"]
        trials = [trial for trial in trials if (trial.subject, trial.contract) == wanted]
        if not trials:
            raise InputError(f"none of the subjects is {wanted[0]} with {wanted[1]}: name one")
    require_known(repr(str(path)), [failure["law"]], trials[:1])
    try:
        return trials[0].rerun(failure["law"], failure["case"], Options(strict=strict))
    except InputError as error:
        raise InputError(f"{str(path)!r}: {error}") from None
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        # A law wraps the subject's own exceptions, so this one comes from reading the case.
        raise InputError(f"{str(path)!r}: its case does not fit the law: {error!r}") from None

"""`check` and `replay`: a subject, its contract and its laws, put together."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from learnlaws.impl.parallel import read_jobs, run_all
from learnlaws.oracle.engine import running, saved, timing
from learnlaws.oracle.engine.law import Contract, Hang, Inapplicable, Law
from learnlaws.oracle.engine.results import Outcome, Report, Result
from learnlaws.oracle.engine.running import Options
from learnlaws.oracle.engine.source import look_over, name_of
from learnlaws.oracle.inference import infer
from learnlaws.oracle.judges.learner import Learner
from learnlaws.oracle.judges.no_spec import AnyLearner
from learnlaws.oracle.laws.binding import laws_of
from learnlaws.spec.arguments import InputError, shown
from learnlaws.support.progress import progress_bar


@dataclass(frozen=True)
class Trial:
    """A subject, by name, with the laws that its contract implies."""

    subject: str
    contract: str
    laws: Mapping[str, Law]
    exact: bool = False
    scope: str = ""
    entry: tuple[Any, Contract | None] = (None, None)
    _broken: dict[tuple[str, float, int], bool] = field(default_factory=dict)
    _hung_in: list[str] = field(default_factory=list)

    @classmethod
    def of(
        cls, subject: Any, contract: Contract | None = None, options: Options | None = None
    ) -> "Trial":
        if isinstance(subject, type):
            raise InputError(f"subject must be an instance: write {subject.__name__}(...)")
        try:
            with timing.limited((options or Options()).timeout, "answers"):
                timing.timed("repr, get_params or __sklearn_tags__", partial(look_over, subject))
        except Hang as hang:
            return cls._nameless(subject, hang)
        if contract is None:
            try:
                with timing.limited((options or Options()).timeout, "answers"):
                    contract = infer(subject)
            except Hang as hang:
                return cls._hanging(subject, hang)
        if not isinstance(contract, Contract):
            raise InputError(
                f"contract must be one such as contracts.KNearest(k=3), not {shown(contract)}"
            )
        shared = laws_of(contract, subject) if isinstance(contract, Learner) else ()
        laws = {law.id: law for law in (*shared, *contract.laws(subject))}
        basis = contract.exact, contract.scope
        return cls(name_of(subject), repr(contract), laws, *basis, (subject, contract))

    @classmethod
    def _hanging(cls, subject: Any, hang: Hang) -> "Trial":
        """The first law that runs reports the hang, and does not wait for it again."""

        def again() -> NoReturn:
            raise hang

        trial = cls.of(
            subject, AnyLearner("regression", reason="it hung before its task was known")
        )
        return replace(
            trial, laws={id: replace(law, cases=again) for id, law in trial.laws.items()}
        )

    @classmethod
    def _nameless(cls, subject: Any, hang: Hang) -> "Trial":
        """Stands in for a subject that hangs when it is asked what it is."""

        def again(*_: Any) -> NoReturn:
            raise hang

        ways: dict[str, Any] = {"cases": again, "check": again, "snippet": lambda *_: ""}
        law = Law(id="answers", statement="The subject can be checked.", main=True, **ways)
        return cls(type(subject).__name__, "no contract", {law.id: law})

    @classmethod
    def refused(cls, subject: Any, error: InputError) -> "Trial":
        """Stands in for a subject that cannot be checked. Its main law says why."""

        def refuse(*_: Any) -> NoReturn:
            raise Inapplicable(str(error))

        ways: dict[str, Any] = dict.fromkeys(("cases", "check", "snippet"), refuse)
        law = Law(id="answers", statement="The subject can be checked.", main=True, **ways)
        return cls(name_of(subject), "no contract", {law.id: law})

    def run(self, law: str, options: Options) -> Result:
        if self._hung_in:
            reason = f"not run, since the subject hung under the law {self._hung_in[0]}"
            return self._named(running.result_of(self.laws[law], Outcome.INCONCLUSIVE, reason))
        result = running.run(self.laws[law], options, partial(self._fails, options))
        is_broken = result.case is not None and result.outcome is not Outcome.FRAGILE
        self._broken[law, options.effort, options.seed] = is_broken
        if result.hung:
            self._hung_in.append(law)
        return self._named(result)

    def _fails(self, options: Options, law: str) -> bool:
        if (key := (law, options.effort, options.seed)) not in self._broken:
            fails = partial(self._fails, options)
            self._broken[key] = law in self.laws and running.is_broken(
                self.laws[law], options, fails
            )
        return self._broken[key]

    def report(
        self, options: Options, laws: Iterable[str] | None = None, jobs: int | None = 1
    ) -> Report:
        chosen = [law for law in self.laws if laws is None or law in laws]
        # The first law runs here in any case, so that only one process meets a plain hang.
        here, results = chosen if jobs == 1 else chosen[:1], []
        label = self.subject.partition("(")[0]
        with progress_bar(label, len(here)) as advance:
            for law in here:
                results.append(self.run(law, options))
                advance()
        if rest := chosen[len(here) :]:
            work = partial(_run_apart, self.entry, options, self._broken, self._hung_in)
            # A few laws to a task, since neighbouring laws share their fits.
            tasks = [rest[start : start + 3] for start in range(0, len(rest), 3)]
            batch = run_all(work, tasks, jobs=jobs, label=label)
            if batch.interrupted:
                raise KeyboardInterrupt
            results += [result for part in batch.results.values() for result in part]
        return Report(self.subject, self.contract, tuple(results), self.exact, self.scope)

    def rerun(self, law: str, case: Any, options: Options) -> Result:
        return self._named(running.rerun(self.laws[law], case, options))

    def _named(self, result: Result) -> Result:
        others = tuple(map(self._named, result.others))
        return replace(result, subject=self.subject, contract=self.contract, others=others)


def _run_apart(
    entry: tuple[Any, Contract | None],
    options: Options,
    broken: Any,
    hung_in: list[str],
    laws: Sequence[str],
) -> list[Result]:
    trial = replace(Trial.of(*entry), _broken=broken, _hung_in=hung_in)
    return [trial.run(law, options) for law in laws]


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


def save_in(directory: Path, result: Result) -> list[Path]:
    """Each of the law's faults gets a file."""
    paths = []
    for place, fault in enumerate((result, *result.others), start=1):
        name = result.law + f"-{place}" * (place > 1)
        paths.append(saved.place_for(directory, result.subject, result.contract, name))
        fault.save(paths[-1])
    return paths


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
    timeout: float = timing.SECONDS,
    jobs: int | None = 1,
) -> Report:
    """Hold an estimator or a query strategy to the laws of its contract.

    The contract of a known class is read from its parameters, and any other learner gets the
    general laws. `effort` multiplies the number of cases. `strict` makes a fragile law fail.
    `xfail` maps the laws that are expected to fail to the reasons, and one that holds all the same
    is a failure unless `strict_xfail` is off. `laws` runs only the laws named. A call that takes
    over `timeout` seconds has hung. `jobs` is the number of processes, or -1 for every core.

    The cases depend on the seed, the law, the contract and the forms of input that the subject
    accepts, and never on `jobs`. A subject whose fit makes many Python calls, such as a forest,
    gets fewer of them. The global generators of `random` and numpy are seeded before each fit, and
    put back afterwards. No file is written.
    """
    xfail = {} if xfail is None else xfail
    options = Options(
        effort=effort,
        seed=seed,
        strict=strict,
        xfail=xfail,
        strict_xfail=strict_xfail,
        timeout=timeout,
    )
    jobs = read_jobs(jobs)
    trial = Trial.of(subject, contract, options)
    require_known("xfail", xfail, [trial])
    if laws is not None:
        laws = [laws] if isinstance(laws, str) else list(laws)
        if not laws:
            raise InputError("laws selects nothing")
        require_known("laws", laws, [trial])
    return trial.report(options, laws, jobs)


def replay(
    path: str | os.PathLike[str],
    subject: Any,
    contract: Contract | None = None,
    *,
    strict: bool = False,
    timeout: float = timing.SECONDS,
) -> Result:
    """Run a saved failure again. Of a list of subjects, the one that the file names is taken.

    It runs the file's law on its case, and nothing else. The subject and its contract come from the
    caller, and nothing in the file is run as code. A case that the contract does not cover, such as
    one with fewer than k rows, is refused.
    """
    failure, options = saved.read(path), Options(strict=strict, timeout=timeout)
    given = entries(subject) if contract is None else [(subject, contract)]
    trials = [Trial.of(*entry, options) for entry in given]
    if len(trials) > 1:
        wanted = failure["subject"], failure["contract"]
        named = [trial for trial in trials if trial.subject == wanted[0]]
        # A later release may infer another contract, so it only tells namesakes apart.
        trials = [trial for trial in named if trial.contract == wanted[1] or len(named) == 1]
        if not trials:
            raise InputError(f"none of the subjects is {wanted[0]} with {wanted[1]}: name one")
    require_known(repr(str(path)), [failure["law"]], trials[:1])
    try:
        return trials[0].rerun(failure["law"], failure["case"], options)
    except InputError as error:
        raise InputError(f"{str(path)!r}: {error}") from None
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        # A law wraps the subject's own exceptions, so this one comes from reading the case.
        raise InputError(f"{str(path)!r}: its case does not fit the law: {error!r}") from None

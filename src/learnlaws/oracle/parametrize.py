"""The pytest decorator: one test for each law of each subject."""

import shlex
import warnings
from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import pytest

from learnlaws.oracle.checking import Trial, entries, require_known, save_in
from learnlaws.oracle.engine import timing
from learnlaws.oracle.engine.results import FragileWarning, Outcome, Result, has_new_fault
from learnlaws.oracle.engine.running import Options
from learnlaws.spec.arguments import InputError
from learnlaws.support import pytest_session
from learnlaws.support.signals import termination_as_interrupt
from learnlaws.support.watchdog import exiting_if_stuck


@dataclass(frozen=True, repr=False)
class LawTest:
    """Calling it runs one law, and ends the test as the outcome demands."""

    trial: Trial
    id: str
    options: Options

    def __call__(self) -> Result:
        __tracebackhide__ = True
        session = pytest_session.current()
        session.called = True
        try:
            with termination_as_interrupt(), exiting_if_stuck(session.stderr):
                result = self.trial.run(self.id, replace(self.options, **session.overrides))
        except pytest.skip.Exception as skip:
            if not self.trial.laws[self.id].main:
                raise
            pytest.fail(f"the subject skipped the main law: {skip.msg}", pytrace=False)
        is_general = self.trial.entry[1] is not None and not self.trial.exact
        session.finished.append(
            (result.outcome.value, result.cases, self.trial.subject * is_general)
        )
        message = result.message
        if session.save and has_new_fault(result):
            for path in map(shlex.quote, map(str, save_in(session.save, result))):
                message += f"\n\n  Saved. To rerun: learnlaws replay {path} MODULE:NAME"
        if result.outcome is Outcome.FAILED:
            pytest.fail(message, pytrace=False)
        if result.outcome is Outcome.XFAIL:
            pytest.xfail(result.summary)
        if result.outcome is Outcome.FRAGILE:
            warnings.warn(message, FragileWarning, stacklevel=2)
        elif result.outcome is not Outcome.PASSED:
            if result.main:
                pytest.fail(f"the main law was {result.outcome}: {message}", pytrace=False)
            pytest.skip(f"{result.outcome}: {message}")
        return result

    def __repr__(self) -> str:
        return f"{self.trial.subject}-{self.id}"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """A test that takes the main law and never calls it has checked nothing."""
    session = pytest_session.current()
    session.called = False
    yield
    law = getattr(item, "funcargs", {}).get("law")
    if isinstance(law, LawTest) and law.trial.laws[law.id].main and not session.called:
        pytest.fail("the test never ran its law: write law()", pytrace=False)


def parametrize_with_laws(
    subjects: Iterable[Any],
    *,
    effort: float = 1,
    seed: int = 0,
    strict: bool = False,
    xfail: Mapping[str, str] | Callable[[Any], Mapping[str, str] | None] | None = None,
    strict_xfail: bool = True,
    timeout: float = timing.SECONDS,
) -> pytest.MarkDecorator:
    """Make a test of each law of each subject. The test takes `law`, and calls it.

    Each entry is a subject or a (subject, contract) pair. The keywords are those of `check`, and
    `xfail` may also be a function from a subject to its expected failures. pytest's options, such
    as `--learnlaws-effort`, take precedence.

    A fragile law passes with a `FragileWarning`, and an inconclusive one is skipped. But a main law
    that is skipped, inconclusive or never called fails, so a run that checked nothing is never
    green. A subject that cannot be checked gets one failing test.
    """
    options = Options(
        effort=effort, seed=seed, strict=strict, strict_xfail=strict_xfail, timeout=timeout
    )
    tests, trials = [], []
    for subject, contract in entries(subjects):
        try:
            trial = Trial.of(
                subject, contract, replace(options, **pytest_session.current().overrides)
            )
        except InputError as error:  # it gets a test that fails, and the other subjects still run
            tests.append(LawTest(Trial.refused(subject, error), "answers", options))
            continue
        trials.append(trial)
        own = replace(options, xfail=(xfail(subject) if callable(xfail) else xfail) or {})
        if callable(xfail):
            require_known("xfail", own.xfail, [trial])
        tests += [LawTest(trial, law, own) for law in trial.laws]
    if xfail and not callable(xfail):
        require_known("xfail", xfail, trials)
    return pytest.mark.parametrize("law", tests, ids=repr)

"""The part of the pytest plugin that makes a test of each claim that a collected file states."""

import sys
from collections.abc import Generator

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    if "learnlaws.proofs.kernel" not in sys.modules:  # then nothing is a claim
        return report
    is_python = type(collector).collect is pytest.Module.collect  # and not a doctest's module
    if report.passed and isinstance(collector, pytest.Module) and is_python:
        from learnlaws.report.claim_tests import collect

        report.result += collect(collector)
    return report

import pytest

from learnlaws.oracle.engine.source import name_of


def label(entry):
    return name_of(entry[0]).partition("(")[0]


def assert_snippet_fails(result, raises=AssertionError):
    """The snippet needs nothing but the subject, and fails as the subject did."""
    with pytest.raises(raises):
        exec(result.snippet, {})


def outcomes(report):
    return {result.law: result.outcome for result in report.results}

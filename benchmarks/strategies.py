"""Checks every pool strategy of scikit-activeml, and modAL's strategy functions.

Each failure's snippet is run in a Python of its own, and must fail there as the law did. Names on
the command line choose strategies, and then the whole of each failure is printed too.
"""

import inspect
import subprocess
import sys
from importlib.metadata import version

from modAL import acquisition, batch, disagreement, uncertainty
from skactiveml import pool
from skactiveml.base import SingleAnnotatorPoolQueryStrategy
from timing import print_table

from learnlaws import check
from learnlaws.impl.parallel import run_all

ABSTRACT = {"ExpectedErrorReduction"}  # the base class of MonteCarloEER and ValueOfInformationEER
MODAL = [
    uncertainty.uncertainty_sampling,
    uncertainty.margin_sampling,
    uncertainty.entropy_sampling,
    batch.uncertainty_batch_sampling,
    disagreement.vote_entropy_sampling,
    disagreement.consensus_entropy_sampling,
    disagreement.max_disagreement_sampling,
    disagreement.max_std_sampling,
    acquisition.max_PI,
    acquisition.max_EI,
    acquisition.max_UCB,
]


def strategies():
    """Each with its defaults, and with the arguments that it cannot do without."""
    needs = {"classes": [0, 1], "query_strategy": pool.UncertaintySampling()}
    found = {}
    for name in sorted(set(pool.__all__) - ABSTRACT):
        kind = getattr(pool, name)
        if inspect.isclass(kind) and issubclass(kind, SingleAnnotatorPoolQueryStrategy):
            parameters = inspect.signature(kind).parameters
            found[name] = kind(**{key: needs[key] for key in needs if key in parameters})
    found["ParallelUtilityEstimationWrapper"].set_params(n_jobs=1)
    return found | {f"modAL {function.__name__}": function for function in MODAL}


def is_confirmed(failure):
    run = subprocess.run([sys.executable, "-c", failure.snippet], capture_output=True, text=True)
    raised = failure.observed.partition(":")[0] if "exception" in failure.summary else "Assertion"
    return run.returncode == 1 and raised in run.stderr and "learnlaws" not in failure.snippet


def survey(strategy):
    report = check(strategy)
    return report, [is_confirmed(failure) for failure in report.failures]


def row(name, report, confirmed):
    failed = ", ".join(
        f"`{failure.law}`{'' if is_so else ' (NOT CONFIRMED)'}"
        for failure, is_so in zip(report.failures, confirmed, strict=True)
    )
    return name, "ok" if report.ok else "not ok", failed, report.cases


def main(names):
    chosen = {name: found for name, found in strategies().items() if not names or name in names}
    results = run_all(survey, list(chosen.values()), jobs=-1, label="strategies").results
    for package in ("scikit-activeml", "modAL-python", "scikit-learn"):
        print(package, version(package))
    print()
    rows = (row(name, *result) for name, result in zip(chosen, results.values(), strict=True))
    print_table(("Strategy", "Result", "Laws broken", "Cases"), rows)
    if names:
        print(*(report for report, _ in results.values()), sep="\n\n")


if __name__ == "__main__":
    main(sys.argv[1:])

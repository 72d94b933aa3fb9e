"""`stress`: plans the runs, spreads them over the workers, and gathers what they found."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pickle import PicklingError
from typing import Any, TypeAlias

from learnlaws.impl.parallel import read_jobs, run_all
from learnlaws.impl.schedules import probabilities
from learnlaws.oracle.engine.source import name_of
from learnlaws.oracle.strategies.seeding import seeded
from learnlaws.practice.rate import DEFAULT_RATE
from learnlaws.practice.stressing.patience import Patience
from learnlaws.practice.stressing.results import Arm, Finding, StressReport
from learnlaws.practice.stressing.runs import ARMS, RANDOM, Failure, Plan, Run, starting_size
from learnlaws.practice.stressing.subjects import Asker, Estimator, needs_a_line, read_strategy
from learnlaws.practice.stressing.testbeds import Testbed, read_testbeds
from learnlaws.practice.stressing.verdicts import compare
from learnlaws.spec.arguments import InputError, positive, probability
from learnlaws.spec.schedules import Probabilities, ScheduleLike, read_number, read_size
from learnlaws.support.seeds import SEED_LIMIT, derive_seeds, read_seed

DEFAULT_BUDGET, CHECKPOINTS = 200, 8
MOST_POINTS, MOST_RUNS, MOST_QUERIES = 10**6, 10**4, 10**7
MOST_SECONDS = 10**9

_Task: TypeAlias = tuple[Testbed, int, str]
_Outcome: TypeAlias = tuple[_Task, Run | Failure]


def stress(
    strategy: Any,
    estimator: Any,
    X: Any = None,
    y: Any = None,
    *,
    problems: Any = None,
    p: ScheduleLike = DEFAULT_RATE,
    budget: int | None = None,
    pool_size: int = 2000,
    batch_size: int = 1,
    runs: int = 20,
    seed: int = 0,
    rerun: int | Iterable[int] | None = None,
    margin: float = 0.01,
    model: Any = None,
    jobs: int | None = None,
    timeout: float | None = None,
) -> StressReport:
    """Train an estimator on a strategy's picks, alone and augmented, and on random picks.

    It runs on the labelled rows `X` and `y`, or else on `problems` with a known Bayes risk. The
    strategy may be named: "adversary", "uncertainty" or "random". The estimator may be a function
    from the number of labels to a classifier. Each arm has `runs` runs on each problem, with seeds
    derived from `seed`, or else with those of an earlier report that `rerun` names. A failed run is
    reported, and Ctrl-C keeps the runs that have finished. A step fails after `timeout` seconds,
    which by default is 100 times the slowest step so far, and at least 30.
    """
    learner, rate, jobs = Estimator(estimator), Probabilities(p), read_jobs(jobs)
    margin = float(probability("margin", read_number("margin", margin)))
    if timeout is not None:
        seconds = positive("timeout", read_number("timeout", timeout))
        timeout = float(seconds if seconds < MOST_SECONDS else MOST_SECONDS)
    seeds, on_a_line = _read_seeds(runs, seed, rerun), needs_a_line(strategy)
    pool_size = read_size("pool_size", pool_size, at_least=10, at_most=MOST_POINTS)
    testbeds = read_testbeds(X, y, problems, pool_size, on_a_line)
    checkpoints = _checkpoints(budget, testbeds[0], learner)
    if len(testbeds) * len(seeds) * len(ARMS) * checkpoints[-1] > MOST_QUERIES:
        raise InputError(f"budget and runs come to over {MOST_QUERIES:,} queries in all")
    probabilities(rate, checkpoints[-1])
    plan = Plan(
        strategy=read_strategy(strategy, learner.neighbours(checkpoints[-1])),
        estimator=learner,
        model=model,
        p=p,
        batch_size=read_size("batch_size", batch_size, at_most=checkpoints[-1] // 2),
        checkpoints=checkpoints,
        patience=Patience(timeout),
    )
    model_name = _rehearse(plan, testbeds)
    tasks = [(bed, each, arm) for bed in testbeds for each in seeds for arm in ARMS]
    outcomes, interrupted = _run(plan, tasks, jobs)
    return StressReport(
        strategy=strategy if isinstance(strategy, str) else name_of(strategy),
        estimator=learner.name,
        model=model_name,
        p=str(rate),
        batch_size=plan.batch_size,
        margin=margin,
        seeds=seeds,
        checkpoints=checkpoints,
        problems={
            bed.name: _finding(bed, outcomes, checkpoints, margin, len(seeds)) for bed in testbeds
        },
        failures=tuple(result for _, result in outcomes if isinstance(result, Failure)),
        interrupted=interrupted,
    )


def _run(plan: Plan, tasks: Sequence[_Task], jobs: int | None) -> tuple[list[_Outcome], bool]:
    """What became of each task, and whether Ctrl-C left some out."""
    try:
        batch = run_all(plan.run, tasks, jobs=jobs, label="runs", outlive_workers=True)
    except PicklingError:
        raise InputError("jobs must be 1: the strategy or a model cannot be pickled") from None
    outcomes: list[_Outcome] = []
    for index, task in enumerate(tasks):
        if index in batch.results or not batch.interrupted:
            testbed, seed, arm = task
            lost = Failure(testbed.name, arm, seed, 0, "a worker died before this run had ended")
            outcomes.append((task, batch.results.get(index, lost)))
    return outcomes, batch.interrupted


def _read_seeds(runs: int, seed: int, rerun: int | Iterable[int] | None) -> tuple[int, ...]:
    derived = derive_seeds(read_seed(seed), read_size("runs", runs, at_most=MOST_RUNS))
    if rerun is None:
        return tuple(dict.fromkeys(each % SEED_LIMIT for each in derived))
    if isinstance(rerun, str) or not isinstance(rerun, Iterable):
        rerun = [rerun]
    listed = islice(rerun, MOST_RUNS + 1)
    given = [read_size("rerun", each, at_least=0, at_most=SEED_LIMIT) for each in listed]
    if not 0 < len(given) == len(set(given)) <= MOST_RUNS:
        raise InputError(f"rerun must be 1 to {MOST_RUNS:,} distinct seeds")
    return tuple(given)


def _checkpoints(budget: int | None, testbed: Testbed, learner: Estimator) -> tuple[int, ...]:
    """Even steps up to the budget, with half of it among them."""
    start = starting_size(learner, testbed.classes)
    if budget is None:
        budget = min(DEFAULT_BUDGET, testbed.pool_size // 2)
    budget = read_size("budget", budget, at_least=2 * start)
    if budget > testbed.pool_size:
        raise InputError(
            f"budget of {budget:,} would run out of pool: there are {testbed.pool_size:,} points"
        )
    sizes = {budget * step // CHECKPOINTS for step in range(1, CHECKPOINTS + 1)}
    return tuple(sorted(size for size in sizes if size >= start))


def _rehearse(plan: Plan, testbeds: Sequence[Testbed]) -> str | None:
    """Refuses a pair that no run could finish with. Gives the name of the strategy's model."""
    asker = Asker(seeded(plan.strategy, 0), plan.estimator, plan.model, testbeds[0].classes)
    if plan.batch_size > 1 and not asker.adapter.takes_batches:
        raise InputError("batch_size must be 1: this strategy picks one point at a time")
    once = replace(plan, checkpoints=plan.checkpoints[-1:])
    for testbed in testbeds:
        batch = run_all(once.run, [(testbed, 0, RANDOM)], jobs=1)
        if batch.interrupted:
            raise KeyboardInterrupt
        if plan.patience.has_hung:  # the runs will say where
            break
        if isinstance(failure := batch.results[0], Failure):
            raise InputError(f"estimator: on a random sample of {testbed.name}, {failure.message}")
    return asker.model_name


def _finding(
    testbed: Testbed,
    outcomes: Sequence[_Outcome],
    checkpoints: tuple[int, ...],
    margin: float,
    seeds: int,
) -> Finding:
    runs: dict[str, list[Run]] = {arm: [] for arm in ARMS}
    for (bed, _, arm), result in outcomes:
        if bed is testbed and isinstance(result, Run):
            runs[arm].append(result)
    halfway = checkpoints.index(checkpoints[-1] // 2)

    def arm_of(name: str) -> Arm:
        comparison = (
            None if name == RANDOM else compare(runs[name], runs[RANDOM], halfway, margin, seeds)
        )
        return Arm(tuple(runs[name]), comparison, _least=-1 if testbed.bayes_risk is None else 0)

    return Finding(testbed, {name: arm_of(name) for name in ARMS})

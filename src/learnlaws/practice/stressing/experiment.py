"""`stress`: plans the runs, spreads them over the workers, and gathers what they found."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pickle import PicklingError
from typing import Any, TypeAlias

from sklearn.metrics import get_scorer_names

from learnlaws.impl.parallel import read_jobs, run_all
from learnlaws.impl.schedules import probabilities
from learnlaws.oracle.engine.source import look_over, name_of
from learnlaws.oracle.strategies.seeding import seeded
from learnlaws.practice.rate import DEFAULT_RATE
from learnlaws.practice.stressing.built_in import (
    Adversary,
    needs_a_line,
    needs_two_classes,
    read_strategy,
)
from learnlaws.practice.stressing.patience import Patience
from learnlaws.practice.stressing.report import StressReport
from learnlaws.practice.stressing.results import Arm, Finding
from learnlaws.practice.stressing.runs import ARMS, RANDOM, Failure, Plan, Run, starting_size
from learnlaws.practice.stressing.subjects import Asker, Estimator, renumbered
from learnlaws.practice.stressing.testbeds import (
    OWN_DATA,
    HeldOut,
    KnownProblem,
    Testbed,
    read_sources,
)
from learnlaws.practice.stressing.verdicts import LEVEL, LOOKS, compare
from learnlaws.practice.tables import CLASSIFICATION, REGRESSION, Table
from learnlaws.spec.arguments import InputError, positive, probability, shown
from learnlaws.spec.schedules import Probabilities, ScheduleLike, read_number, read_size
from learnlaws.support.progress import progress_bar
from learnlaws.support.seeds import SEED_LIMIT, derive_seeds, global_seed, read_seed
from learnlaws.support.watchdog import Hung, within

DEFAULT_BUDGET, LABELS_FOR_A_CLASS, DEFAULT_BATCHES, CHECKPOINTS = 200, 10, 20, 8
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
    batch_size: int | None = None,
    runs: int | None = None,
    seed: int = 0,
    rerun: int | Iterable[int] | None = None,
    margin: float = 0.01,
    model: Any = None,
    jobs: int | None = None,
    timeout: float | None = None,
    metric: str | None = None,
) -> StressReport:
    """Train an estimator on a strategy's picks, alone and augmented, and on random picks.

    It runs on the labelled rows `X` and `y`, where `y` may name a column of the frame `X`, or else
    on `problems`. The strategy may be named: "uncertainty", "random", or "adversary", which is
    Algorithm 2 on one feature and `impl.active.strategies.lifted_adversary` on more. The estimator
    may be a function from the number of labels to one. Each arm has `runs` runs on each problem,
    or by default up to 20, until the verdict is settled. Their seeds derive from `seed`, or are
    those of an earlier report that `rerun` names. `metric` names a scorer of scikit-learn's.
    A failed run is reported, and Ctrl-C keeps the runs that have finished. A step fails after
    `timeout` seconds, which by default is 100 times the slowest step so far, and at least 30.
    """
    rate, jobs = Probabilities(p), read_jobs(jobs)
    margin = float(probability("margin", read_number("margin", margin)))
    if timeout is not None:
        seconds = positive("timeout", read_number("timeout", timeout))
        timeout = float(seconds if seconds < MOST_SECONDS else MOST_SECONDS)
    if metric is not None and metric not in get_scorer_names():
        raise InputError(
            "metric must name a scorer of scikit-learn's, such as balanced_accuracy, f1_macro or "
            f"neg_mean_absolute_error, not {shown(metric)}"
        )
    seeds = _read_seeds(max(LOOKS) if runs is None else runs, seed, rerun)
    looks = LOOKS if runs is None and rerun is None else {len(seeds): LEVEL}
    pool_size = read_size("pool_size", pool_size, at_least=10, at_most=MOST_POINTS)
    patience = Patience(timeout)
    learner = _described(strategy, estimator, model, patience)
    task, on_a_line = REGRESSION if learner.is_regressor else CLASSIFICATION, needs_a_line(strategy)
    sources = read_sources(X, y, problems, task, pool_size, on_a_line, metric is not None)
    if isinstance(table := sources.get(OWN_DATA), Table) and table.has_classes:
        labels = sorted(table.target.unique())
        learner, model = Estimator(estimator, labels), renumbered(model, labels)
    testbeds: list[Testbed] = [
        HeldOut(name, source, pool_size, metric, *_features(source, learner, model, patience))
        if isinstance(source, Table)
        else KnownProblem(name, source, pool_size)
        for name, source in sources.items()
    ]
    for bed in testbeds:
        if on_a_line and (bed.dimension, bed.classes) != (1, 2):
            raise InputError(f"strategy needs one feature and two classes, unlike {bed.name}")
        if needs_two_classes(strategy) and bed.classes != 2:
            raise InputError(f"strategy needs two classes, unlike {bed.name}")
    checkpoints = _checkpoints(budget, testbeds, learner)
    if len(testbeds) * len(seeds) * len(ARMS) * checkpoints[-1] > MOST_QUERIES:
        raise InputError(f"budget and runs come to over {MOST_QUERIES:,} queries in all")
    probabilities(rate, checkpoints[-1])
    subject = read_strategy(strategy, learner.neighbours(checkpoints[-1]), learner.is_regressor)
    asker = Asker(seeded(subject, 0), learner, model, testbeds[0].classes)
    if batch_size is None:
        is_batched = X is not None and asker.adapter.takes_batches
        is_batched &= not isinstance(subject, Adversary)  # it must see each label to hide it
        batch_size = math.ceil(checkpoints[-1] / DEFAULT_BATCHES) if is_batched else 1
    batch_size = read_size("batch_size", batch_size, at_most=checkpoints[-1] // 2)
    if batch_size > 1 and not asker.adapter.takes_batches:
        raise InputError("batch_size must be 1: this strategy picks one point at a time")
    plan = Plan(
        strategy=subject,
        estimator=learner,
        model=model,
        p=p,
        batch_size=batch_size,
        checkpoints=checkpoints,
        patience=patience,
    )
    _rehearse(plan, testbeds)
    findings, failures, used, interrupted = _run(plan, testbeds, seeds, looks, margin, jobs)
    return StressReport(
        strategy=strategy if isinstance(strategy, str) else name_of(strategy),
        estimator=learner.name,
        model=asker.model_name,
        p=str(rate),
        batch_size=batch_size,
        margin=margin,
        seeds=seeds[:used],
        checkpoints=checkpoints,
        problems=findings,
        failures=failures,
        interrupted=interrupted,
    )


def _described(strategy: Any, estimator: Any, model: Any, patience: Patience) -> Estimator:
    """The estimator, once all three have said what they are without hanging."""
    given = {"strategy": strategy, "model": model, "estimator": estimator}
    try:
        for name, subject in given.items():
            within(patience.seconds, partial(look_over, subject), partial(str, name))
        return within(patience.seconds, partial(Estimator, estimator), partial(str, name))
    except Hung as hung:
        raise InputError(f"{name}: asked for its name, parameters and tags, it {hung}") from None


def _features(table: Table, learner: Estimator, model: Any, patience: Patience) -> tuple[Any, Any]:
    """What the estimator and the guiding model take: the table as it is, or else its points."""

    def taken_by(subject: Estimator) -> Any:
        def learn(features: Any, rows: Any) -> None:
            def step() -> None:
                subject.train(features, table.labels[rows], seed=0)(features)

            with suppress(Hung), global_seed(0):  # the runs will say where it hangs
                patience.wait_for(step, lambda: subject.name)

        return table.features_for("estimator", learn)

    features = taken_by(learner)
    try:
        return features, features if model is None else taken_by(Estimator(model))
    except InputError:  # a committee, or a model that only its strategy can fit
        return features, table.points


def _run(
    plan: Plan,
    testbeds: Sequence[Testbed],
    seeds: Sequence[int],
    looks: Mapping[int, float],
    margin: float,
    jobs: int | None,
) -> tuple[dict[str, Finding], tuple[Failure, ...], int, bool]:
    """The findings, the failures, the seeds used, and whether Ctrl-C ended it.

    After each look's seeds, the problems whose verdicts are settled run no more.
    """
    outcomes: list[_Outcome] = []
    findings: dict[str, Finding] = {}
    going, used = list(testbeds), 0
    with progress_bar("runs, at most", len(going) * len(seeds) * len(ARMS)) as advance:
        for count, level in looks.items():
            tasks = [
                (bed, each, arm) for bed in going for each in seeds[used:count] for arm in ARMS
            ]
            try:
                batch = run_all(plan.run, tasks, jobs=jobs, advance=advance, outlive_workers=True)
            except PicklingError:
                raise InputError(
                    "jobs must be 1: the strategy or a model cannot be pickled"
                ) from None
            for index, task in enumerate(tasks):
                if index in batch.results or not batch.interrupted:
                    bed, seed, arm = task
                    lost = Failure(
                        bed.name, arm, seed, 0, "a worker died before this run had ended"
                    )
                    outcomes.append((task, batch.results.get(index, lost)))
            used, was_going = count, len(going)
            for bed in going:
                findings[bed.name] = _finding(bed, outcomes, plan.checkpoints, margin, used, level)
            going = [bed for bed in going if not findings[bed.name].is_settled]
            if batch.interrupted or not going:
                break
            advance(done=0, dropped=(was_going - len(going)) * (len(seeds) - used) * len(ARMS))
    failures = tuple(result for _, result in outcomes if isinstance(result, Failure))
    return findings, failures, used, batch.interrupted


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


def _checkpoints(
    budget: int | None, testbeds: Sequence[Testbed], learner: Estimator
) -> tuple[int, ...]:
    """Even steps up to the budget, with half of it among them."""
    classes, pool_size = max(bed.classes for bed in testbeds), testbeds[0].pool_size
    start = starting_size(learner, classes)
    if budget is None:
        usual = min(max(DEFAULT_BUDGET, LABELS_FOR_A_CLASS * classes), pool_size // 2)
        budget = max(usual, 2 * start)
    budget = read_size("budget", budget, at_least=2 * start)
    if budget > pool_size:
        raise InputError(
            f"budget of {budget:,} would run out of pool: there are {pool_size:,} points"
        )
    sizes = {budget * step // CHECKPOINTS for step in range(1, CHECKPOINTS + 1)}
    return tuple(sorted(size for size in sizes if size >= start))


def _rehearse(plan: Plan, testbeds: Sequence[Testbed]) -> None:
    """Refuses an estimator that no run could finish with."""
    once = replace(plan, checkpoints=plan.checkpoints[-1:])
    for testbed in testbeds:
        batch = run_all(once.run, [(testbed, 0, RANDOM)], jobs=1)
        if batch.interrupted:
            raise KeyboardInterrupt
        if plan.patience.has_hung:  # the runs will say where
            break
        if isinstance(failure := batch.results[0], Failure):
            raise InputError(f"estimator: on a random sample of {testbed.name}, {failure.message}")


def _finding(
    testbed: Testbed,
    outcomes: Sequence[_Outcome],
    checkpoints: tuple[int, ...],
    margin: float,
    seeds: int,
    level: float,
) -> Finding:
    runs: dict[str, list[Run]] = {arm: [] for arm in ARMS}
    for (bed, _, arm), result in outcomes:
        if bed is testbed and isinstance(result, Run):
            runs[arm].append(result)
    halfway = checkpoints.index(checkpoints[-1] // 2)

    bounds: tuple[float, float] = (-1 if testbed.bayes_risk is None else 0, 1)
    if testbed.metric != "accuracy":
        bounds = (-math.inf, math.inf)

    def arm_of(name: str) -> Arm:
        comparison = compare(runs[name], runs[RANDOM], halfway, margin, seeds, level)
        return Arm(tuple(runs[name]), None if name == RANDOM else comparison, bounds)

    return Finding(testbed, {name: arm_of(name) for name in ARMS})

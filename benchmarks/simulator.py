"""The simulator's speed, memory and growth, and its agreement with reference values."""

import itertools
import math
import subprocess
import sys

import numpy as np
from timing import best_time, machine, print_table

from learnlaws.impl import simulate
from learnlaws.impl.simulator import compilation, engine, simulate_many

N, M, ETA = 10**4, 10**6, 0.2
ROUNDS = 10

# (k, eta, n): the mean risk at m = 100n and p = 1/i, and its standard error, as a separate
# simulation found them.
REFERENCES = {
    (1, 0.1, 100): (0.72072, 0.00146),
    (1, 0.1, 1000): (0.88461, 0.00009),
    (3, 0.3, 100): (0.57791, 0.00093),
    (3, 0.3, 1000): (0.69157, 0.00007),
}


def numpy_queries(seed):
    """The same algorithm for 1-NN on a pool that is built, in a few passes over it a step."""
    rng = np.random.default_rng(seed)
    points = np.sort(rng.random(M))
    free, zero = np.ones(M, bool), np.zeros(M + 2, bool)
    clearance = np.full(M, np.inf)
    for step in itertools.count(1):
        if rng.random() * step < 1:
            query = rng.choice(free.nonzero()[0])
        elif (openings := free & (zero[:-2] | zero[2:])).any():
            query = openings.argmax()
        else:
            query = clearance.argmax()
        free[query], zero[query + 1] = False, rng.random() >= ETA
        np.minimum(clearance, abs(points - points[query]), out=clearance)
        yield query


def activeml_queries(seed):
    """scikit-activeml's cheapest strategy, which fits no model."""
    from skactiveml.pool import RandomSampling

    rng = np.random.default_rng(seed)
    X, y = rng.random((M, 1)), np.full(M, np.nan)
    strategy = RandomSampling(random_state=seed)
    while True:
        query = strategy.query(X, y)
        y[query] = rng.random() < ETA
        yield query


def time_of(queries, count):
    return best_time(lambda: list(itertools.islice(queries, count)), repeats=1)


def in_new_process(code, *, numba=True):
    prelude = "import resource, sys, time\n" + ("" if numba else "sys.modules['numba'] = None\n")
    program = f"{prelude}from learnlaws.impl import simulate\n{code}"
    return float(subprocess.check_output([sys.executable, "-c", program]))


def speed():
    # The two take turns, so that a change in the machine's load falls on both.
    loop, numpy_time, runs = numpy_queries(0), 0.0, []
    for seed in range(ROUNDS):
        numpy_time += time_of(loop, N // ROUNDS)
        runs.append(best_time(lambda seed=seed: simulate(N, M, eta=ETA, seed=seed), repeats=5))
    peer = activeml_queries(0)
    next(peer)
    timed = f"t = time.process_time(); simulate({N}, {M}); print(time.process_time() - t)"
    seconds = {
        "scikit-activeml, `RandomSampling` (50 queries timed)": time_of(peer, 50) * N / 50,
        "NumPy loop": numpy_time,
        "`simulate` without numba": in_new_process(f"simulate(1); {timed}", numba=False),
        "`simulate`": sum(runs) / ROUNDS,
        "`simulate` at η = 0.5, which splits three times the gaps": best_time(
            lambda: simulate(N, M, eta=0.5), repeats=20
        ),
        "Floor: drawing 3n random numbers": best_time(
            lambda: np.random.default_rng(0).random(3 * N), repeats=50
        ),
    }
    print_table(
        ["n = 10^4, m = 10^6, η = 0.2", "Queries a second", "Against the NumPy loop"],
        (
            [name, f"{N / taken:,.0f}", f"{numpy_time / taken:,.{2 * (taken > numpy_time)}f}×"]
            for name, taken in seconds.items()
        ),
    )


def peak_megabytes(n):
    # On Linux, ru_maxrss starts from the parent's size, which VmHWM does not.
    linux = "print(int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) * 1024)"
    macos = "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    return in_new_process(f"simulate({n}); {linux if sys.platform == 'linux' else macos}") / 1e6


def growth():
    sizes = [10**4, 10**5, 10**6]
    times = dict.fromkeys(sizes, math.inf)
    for _, n in itertools.product(range(4), sizes):
        batch = sizes[-1] // n  # equally long samples, so that noise favours no size
        taken = best_time(lambda n=n, batch=batch: [simulate(n).risk for _ in range(batch)], 1)
        times[n] = min(times[n], taken / batch)
    print_table(
        ["n, at m = 10^12", "Seconds", "Against n/10", "Peak memory of the process", "Risk"],
        (
            [
                f"{n:,}",
                f"{times[n]:.3f}",
                f"{times[n] / times[n // 10]:.1f}×" if n // 10 in times else "",
                f"{peak_megabytes(n):.0f} MB",
                f"{simulate(n).risk:.6f}",
            ]
            for n in sizes
        ),
    )


def agreement():
    def row(k, eta, n):
        mean, error = REFERENCES[k, eta, n]
        risk = simulate_many(n, 100 * n, eta=eta, k=k, runs=5000, checkpoints=[]).risk
        apart = abs(risk.mean - mean) / math.hypot(error, risk.standard_error)
        found = f"{risk.mean:.5f} ± {risk.standard_error:.5f}"
        return [k, eta, f"{n:,}", found, f"{mean:.5f} ± {error:.5f}", f"{apart:.1f}"]

    header = ["k", "η", "n", "Mean of 5,000 runs", "Reference", "Standard errors apart"]
    print_table(header, itertools.starmap(row, REFERENCES))


if __name__ == "__main__":
    if compilation.compiled(engine.take_steps) is None:
        sys.exit("this benchmark needs numba: pip install '.[dev]'")
    simulate(10)
    print(f"{machine()}\n")
    speed()
    growth()
    agreement()

"""Run mutmut over the specs and the kernel: `python -m tests.mutation.run [AREA ...] [--again]`.

`--sample 0.03 --seed 1` tries 3% of the mutants, and gives an interval for the score of all.

Survivors are written to build/mutation/AREA/survivors.toml. Kill each with a test. If no input can
tell one from the original, copy its entry to equivalent/AREA.toml, and give the reason:

    ["spec/logic.py: maximum"]
    "return choose(first >«=→» second, first, second)" = "At a tie the two are equal."
"""

import argparse
import json
import math
import os
import resource
import shutil
import subprocess
import sys
from collections import Counter
from itertools import groupby
from pathlib import Path

from tests.mutation.areas import AREAS, Area
from tests.mutation.results import Mutant, equivalents, forget_survivors, keys, mutants
from tests.mutation.sampling import Sample, interval
from tests.mutation.staging import stage

TARGET = 0.95
MEMORY_LIMIT = 4 * 2**30  # for the mutants that fill a list for ever
COLUMNS = ("killed", "timed out", "equivalent", "survived")
EVERY = Sample()
# No command of mutmut's names the mutants without also trying them.
GENERATE = "from mutmut.__main__ import *; copy_src_dir(); create_mutants({jobs})"


def mutate(area: Area, *, again: bool, jobs: int, sample: Sample = EVERY) -> None:
    if again:
        forget_survivors(area)
    else:
        shutil.rmtree(area.folder, ignore_errors=True)
    stage(area)
    run = [Path(sys.executable).with_name("mutmut"), "run", f"--max-children={jobs}"]
    if sample.share == 1:
        _call(area, run)
        return
    _call(area, [sys.executable, "-c", GENERATE.format(jobs=jobs)])
    if drawn := [key for key in keys(area) if key in sample]:
        _call(area, [*run, *drawn])


def _call(area: Area, command: list[str | Path]) -> None:
    log = area.folder / "mutmut.log"
    with log.open("wb") as output:
        done = subprocess.run(
            command,
            cwd=area.folder,
            env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": ""},
            stdout=output,
            stderr=output,
        )
    if done.returncode:
        sys.exit(f"mutmut failed on {area.name}: see {log}")


def tally(area: Area, sample: Sample = EVERY) -> Counter[str]:
    """Count the fates, write down the survivors, and warn of labels that no longer fit."""
    labelled, made = equivalents(area), list(mutants(area))
    tried = [each for each in made if each.key in sample]
    untried = {(each.function, each.change) for each in made if each.key not in sample}
    alive = {(each.function, each.change): each for each in tried if each.fate == "survived"}
    for function, change in sorted(labelled - alive.keys() - untried):
        print(f"labelled equivalent, but killed or gone: {function}: {change}", file=sys.stderr)
    survivors = [each for key, each in alive.items() if key not in labelled]
    (area.folder / "survivors.toml").write_text(_as_toml(survivors), "utf-8")
    fates = Counter(each.fate for each in tried)
    fates["equivalent"], fates["survived"] = len(alive) - len(survivors), len(survivors)
    return fates


def _as_toml(survivors: list[Mutant]) -> str:
    return "\n".join(
        f'["{function}"]\n'
        + "".join(f'{json.dumps(each.change, ensure_ascii=False)} = ""\n' for each in group)
        for function, group in groupby(survivors, lambda each: each.function)
    )


def _caught(fates: Counter[str]) -> int:
    return fates["killed"] + fates["timed out"]


def score(fates: Counter[str]) -> float:
    return _caught(fates) / (_caught(fates) + fates["survived"])


def _row(name: str, fates: Counter[str]) -> str:
    counts = (f"{number:,}" for number in (fates.total(), *(fates[each] for each in COLUMNS)))
    is_scored = fates.total() > fates["equivalent"]  # a small sample may miss a small area
    percent = f"{math.floor(1000 * score(fates)) / 10}%" if is_scored else ""
    return f"| {name} | {' | '.join(counts)} | {percent} |"


def main() -> int:
    parser = argparse.ArgumentParser(description="Run mutmut over the specs and the kernel.")
    parser.add_argument("areas", nargs="*", metavar="AREA", help=f"any of {', '.join(AREAS)}")
    parser.add_argument("--again", action="store_true", help="keep the last run's kills")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="mutants at a time")
    parser.add_argument("--sample", type=float, default=1, metavar="SHARE", help="try this share")
    parser.add_argument("--seed", type=int, default=0, help="draws the sample")
    options = parser.parse_args()
    if not 0 < options.sample <= 1:
        parser.error(f"--sample must be above 0 and at most 1, not {options.sample}")
    sample = Sample(options.sample, options.seed)
    if unknown := set(options.areas) - set(AREAS):
        parser.error(f"AREA must be one of {', '.join(AREAS)}, not {', '.join(sorted(unknown))}")
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))
    print(f"| Area | Mutants | {' | '.join(map(str.capitalize, COLUMNS))} | Score |")
    print("|---|" + "--:|" * (len(COLUMNS) + 2))
    total: Counter[str] = Counter()
    for name in options.areas or AREAS:
        mutate(AREAS[name], again=options.again, jobs=options.jobs, sample=sample)
        total += (fates := tally(AREAS[name], sample))
        print(_row(name, fates), flush=True)
    print(_row("all", total))
    if total.total() == total["equivalent"]:
        sys.exit("no mutant was scored: raise --sample")
    if sample.share < 1:
        low, high = interval(_caught(total), total["survived"])
        print(f"\nA sample. The 95% interval for the whole score is {low:.1%} to {high:.1%}.")
    return score(total) < TARGET


if __name__ == "__main__":
    sys.exit(main())

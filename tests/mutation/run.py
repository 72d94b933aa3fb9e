"""Run mutmut over the specs and the kernel: `python -m tests.mutation.run [AREA ...] [--again]`.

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
from tests.mutation.results import Mutant, equivalents, forget_survivors, mutants
from tests.mutation.staging import stage

TARGET = 0.95
MEMORY_LIMIT = 4 * 2**30  # for the mutants that fill a list for ever
COLUMNS = ("killed", "timed out", "equivalent", "survived")


def mutate(area: Area, *, again: bool, jobs: int) -> None:
    if again:
        forget_survivors(area)
    else:
        shutil.rmtree(area.folder, ignore_errors=True)
    stage(area)
    log = area.folder / "mutmut.log"
    with log.open("wb") as output:
        done = subprocess.run(
            [Path(sys.executable).with_name("mutmut"), "run", f"--max-children={jobs}"],
            cwd=area.folder,
            env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": ""},
            stdout=output,
            stderr=output,
        )
    if done.returncode:
        sys.exit(f"mutmut failed on {area.name}: see {log}")


def tally(area: Area) -> Counter[str]:
    """Count the fates, write down the survivors, and warn of labels that no longer fit."""
    labelled, tried = equivalents(area), list(mutants(area))
    alive = {(each.function, each.change): each for each in tried if each.fate == "survived"}
    for function, change in sorted(labelled - alive.keys()):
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


def score(fates: Counter[str]) -> float:
    caught = fates["killed"] + fates["timed out"]
    return caught / (caught + fates["survived"])


def _row(name: str, fates: Counter[str]) -> str:
    counts = (f"{number:,}" for number in (fates.total(), *(fates[each] for each in COLUMNS)))
    return f"| {name} | {' | '.join(counts)} | {math.floor(1000 * score(fates)) / 10}% |"


def main() -> int:
    parser = argparse.ArgumentParser(description="Run mutmut over the specs and the kernel.")
    parser.add_argument("areas", nargs="*", metavar="AREA", help=f"any of {', '.join(AREAS)}")
    parser.add_argument("--again", action="store_true", help="keep the last run's kills")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="mutants at a time")
    options = parser.parse_args()
    if unknown := set(options.areas) - set(AREAS):
        parser.error(f"AREA must be one of {', '.join(AREAS)}, not {', '.join(sorted(unknown))}")
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))
    print(f"| Area | Mutants | {' | '.join(map(str.capitalize, COLUMNS))} | Score |")
    print("|---|" + "--:|" * (len(COLUMNS) + 2))
    total: Counter[str] = Counter()
    for name in options.areas or AREAS:
        mutate(AREAS[name], again=options.again, jobs=options.jobs)
        total += (fates := tally(AREAS[name]))
        print(_row(name, fates), flush=True)
    print(_row("all", total))
    return score(total) < TARGET


if __name__ == "__main__":
    sys.exit(main())

"""The audit's CPU time beside the release's, on some patterns or on every claim.

With the argument `explain`, it times that command instead. Run it in a git checkout.
Both audits run at once, so that they meet the same load.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import machine, print_table

ROOT = Path(__file__).parents[1]
RELEASE = "94273bd"
EXPLAINED = "active/prop-4.1", "active/thm-5.11", "active/cor-5.7", "practical/lemma-1"


def start(checkout: Path, *arguments: str) -> subprocess.Popen[bytes]:
    settings = {"PYTHONPATH": str(checkout / "src"), "OMP_NUM_THREADS": "1"}
    command = [sys.executable, "-m", "learnlaws", *arguments]
    return subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.DEVNULL)


def cpu_time(process: subprocess.Popen[bytes]) -> float:
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{process.args} failed")
    return usage.ru_utime + usage.ru_stime


def audits(folder: Path, patterns: list[str]) -> None:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    checkouts = {"The release": folder, "This checkout": ROOT}
    for checkout in checkouts.values():  # Python and numba compile once, and that is not timed
        cpu_time(start(checkout, "simulate", "-n", "3"))
    options = "audit", *patterns, "--jobs", "1", "--format", "json", "--output"
    running = {name: start(at, *options, str(folder / name)) for name, at in checkouts.items()}
    times = {name: cpu_time(process) for name, process in running.items()}
    rows = []
    for name, seconds in times.items():
        claims = json.loads((folder / name).read_text("utf-8"))["claims"]
        facts = [evidence["facts"] for claim in claims for evidence in claim["evidence"]]
        work = (sum(each.get(key, 0) for each in facts) for key in ("obligations", "cases", "runs"))
        ratio = f"{seconds / times['The release']:.2f}"
        rows.append([name, len(claims), *(f"{n:,}" for n in work), f"{seconds:.0f}", ratio])
    print_table(["Audit", "Claims", "Solver steps", "Cases", "Runs", "Seconds", "Ratio"], rows)


def explanations() -> None:
    rows = ([f"`{id}`", f"{cpu_time(start(ROOT, 'explain', id)):.1f}"] for id in EXPLAINED)
    print_table(["`explain`", "Seconds"], rows)


if __name__ == "__main__":
    print(machine(), end="\n\n")
    if sys.argv[1:] == ["explain"]:
        explanations()
    else:
        with TemporaryDirectory() as temporary:
            audits(Path(temporary), sys.argv[1:])

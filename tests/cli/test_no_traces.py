"""A command leaves no file that was not asked for, and no process."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

FAILURE = Path(__file__).parents[1] / "project/stored/failure.json"
KNN = "__main__:knn"
COMMANDS = [
    ["audit", "active/alg-2/choice"],
    ["explain", "active/alg-2/choice"],
    ["check", KNN, "--effort", "0.05", "--law", "answers"],
    ["replay", str(FAILURE), KNN],
    ["simulate", "-n", "3"],
    ["stress", "random", "sklearn.naive_bayes:GaussianNB", "--budget", "4", "--runs", "1"],
    ["advise", "knn", "-k", "1"],
]


def test_no_command_writes_in_an_empty_folder(tmp_path):
    # One fresh process for all: Hypothesis fixes its folder on import, and writes more at exit.
    script = f"""from sklearn.neighbors import KNeighborsRegressor
from learnlaws.cli.main import main
knn = KNeighborsRegressor(3)
assert not any(map(main, {COMMANDS}))"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert list(tmp_path.iterdir()) == []


SUBJECT = """import sys
from learnlaws import contracts
from learnlaws.oracle import Program
source = "import os, time; open('new', 'w').write(str(os.getpid())); os.rename('new', 'pid'); "
subject = Program([sys.executable, "-c", source + "time.sleep(300)"]), contracts.KNearest(k=1)
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_sigterm_leaves_no_program_running(tmp_path):
    (tmp_path / "mute.py").write_text(SUBJECT)
    command = [sys.executable, "-m", "learnlaws", "check", "mute:subject"]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        while not (tmp_path / "pid").exists() and process.poll() is None:
            time.sleep(0.1)
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 130
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)

"""No command writes over a file that it reads, or puts two outputs in one place."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from learnlaws.cli.main import main
from tests.cli.helpers import BERNOULLI

MODELS = """from pathlib import Path
from sklearn.neighbors import KNeighborsClassifier
import kept_helper
try:
    k = int(Path("k.txt").read_text())
except Exception:
    k = 1
knn = KNeighborsClassifier(k)
"""
PROGRAM = """import sys
from learnlaws import contracts
from learnlaws.oracle import Program
subject = Program([sys.executable, "learner.py"]), contracts.KNearest(k=1)
"""
FORMATS = ("text", "json", "junit", "html")
STRESS = "stress random kept_models:knn --runs 2 --budget 8"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    table = "".join(f"{row},{row % 2}\n" for row in range(60))
    contents = {
        "kept_models.py": MODELS,
        "kept_helper.py": "pass",
        "k.txt": "1",
        "learner.py": "pass",
        "kept_program.py": PROGRAM,
        "claims.py": "import kept_helper\n" + BERNOULLI,
        "d.csv": table,
        "d.svg": table,
        "pool.svg": "0.1 0.2 0.3",
    }
    for name, content in contents.items():
        Path(name).write_text(content)
    shutil.copy(Path(__file__).parents[1] / "project/stored/failure.json", ".")
    Path("sub").mkdir()
    Path("link.csv").symlink_to("d.csv")
    Path("here").symlink_to(".")
    os.link("d.csv", "hard.csv")
    yield
    for name in [name for name in sys.modules if name.startswith(("kept_", "file:"))]:
        del sys.modules[name]


def refusal(command, capsys):
    def snapshot():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before = snapshot()
    status, (out, err) = main(command.split()), capsys.readouterr()
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert snapshot() == before
    return err


@pytest.mark.parametrize(
    "command",
    [
        *(
            f"{STRESS} --data d.csv --output {spelling}"
            for spelling in ("d.csv", "sub/../d.csv", "here/d.csv", "link.csv", "hard.csv")
        ),
        f"{STRESS} --data link.csv --output d.csv",
        f"{STRESS} --data d.svg --plot d.svg",
        f"{STRESS} --output kept_models.py",
        f"{STRESS} --output kept_helper.py",
        f"{STRESS} --output k.txt",
        "simulate -n 2 --pool pool.svg --output pool.svg",
        "simulate -n 2 --pool pool.svg --plot pool.svg",
        "replay failure.json kept_models:knn --output failure.json",
        "replay failure.json kept_models:knn --output kept_models.py",
        "check kept_models.py:knn --output kept_models.py",
        "check kept_program:subject --output learner.py",
        "audit --file claims.py --output claims.py",
        "audit --file claims.py --output kept_helper.py",
        "explain mine/bernoulli --file claims.py --output claims.py",
    ],
)
def test_an_input_is_never_an_output(command, capsys):
    assert f"{command.split()[-2]} would write over" in refusal(command, capsys)


@pytest.mark.parametrize(
    "content",
    [
        b'{"w": 1}',
        b"PAR1\x00\xff",
        b'{"schema": "mine/1", "by": "learnlaws.check/1"}',
        b'<?xml version="1.0"?>\n<testsuites name="pytest">',
        b"<!doctype html><title>notes</title>learnlaws audit",
        b"A report\n\nWritten by learnlaws.\nMy notes on it.\n",
    ],
)
def test_a_file_is_kept_though_nothing_is_seen_to_read_it(content, capsys):
    Path("aux").write_bytes(content)
    assert "--output would write over" in refusal(f"{STRESS} --jobs 2 --output aux", capsys)


def test_a_figure_that_the_user_drew_is_kept(capsys):
    pytest.importorskip("matplotlib.figure").Figure().savefig("mine.png")
    assert "--plot would write over" in refusal("simulate -n 2 --plot mine.png", capsys)


@pytest.mark.parametrize(
    "command",
    [
        *(f"audit --file claims.py --format {kind} --output" for kind in FORMATS),
        *(f"simulate -n 2 --plot {kind}" for kind in ("png", "svg", "pdf")),
        pytest.param("diagnose --data d.csv --format html --output", marks=pytest.mark.slow),
    ],
)
def test_each_kind_of_output_can_be_replaced(command):
    name = "out." + command.split()[-1]
    Path(name).touch()
    assert main([*command.split()[: -1 if "--plot" in command else None], name]) == 0
    assert main(["advise", "knn", "-k", "1", "--format", "json", "--output", name]) == 0
    assert "learnlaws.advise/1" in Path(name).read_text()


def test_an_export_follows_no_link_to_an_input(capsys):
    Path("out/mine/bernoulli").mkdir(parents=True)
    Path("out/mine/bernoulli/witness-1.json").symlink_to(Path("claims.py").absolute())
    assert main(["audit", "--file", "claims.py", "--export", "out"]) == 2
    assert "would write over" in capsys.readouterr().err
    assert Path("claims.py").read_text().endswith(BERNOULLI)


@pytest.mark.parametrize(
    "command",
    [
        "simulate -n 2 --output new.svg --plot here/new.svg",
        f"{STRESS} --output new.svg --plot new.svg",
        "audit --file claims.py --output new --export new",
        "audit --file claims.py --output new --export new/inside",
        "audit --file claims.py --output sub/witness-1.json --export sub",
        "check kept_models:knn --output new --save new",
    ],
)
def test_two_outputs_never_share_a_place(command, capsys):
    assert "must be different files" in refusal(command, capsys)


def test_old_outputs_are_replaced_beside_the_inputs():
    for _ in range(2):
        assert main(["audit", "--file", "claims.py", "--export", ".", "--output", "out"]) == 0
    assert "mine/bernoulli" in Path("out").read_text()


@pytest.mark.skipif(not Path("/dev/stdout").exists(), reason="needs /dev/stdout")
def test_a_log_that_the_shell_appends_to_keeps_its_lines():
    command = [sys.executable, "-m", "learnlaws", "advise", "knn", "--output", "/dev/stdout"]
    with open("k.txt", "a") as log:
        subprocess.run([*command, "-k", "1", "--format", "json"], stdout=log, check=True)
    assert Path("k.txt").read_text().startswith("1{")

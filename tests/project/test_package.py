"""What is built installs, and importing it costs nothing."""

import ast
import os
import pkgutil
import subprocess
import sys
import venv
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from docs.generate import modules, public

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return {"wheel": next(folder.glob("*.whl")), "sdist": next(folder.glob("*.tar.gz"))}


def test_the_wheel_holds_one_package_that_audits_outside_the_checkout(built, tmp_path):
    with zipfile.ZipFile(built["wheel"]) as wheel:
        tops = {name.split("/")[0] for name in wheel.namelist() if "dist-info" not in name}
        wheel.extractall(tmp_path / "site")
    assert tops == {"learnlaws"}
    assert list(tmp_path.glob("site/learnlaws/report/schemas/audit-*.json"))
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    where = run(sys.executable, "-c", "import learnlaws.spec as s; print(s.__file__)", **options)
    assert Path(where.strip()).is_relative_to(tmp_path)
    assert "are as expected" in run(
        sys.executable, "-m", "learnlaws", "audit", "prop-5.4", **options
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "patterns"), [("wheel", []), ("sdist", ["practical"]), ("git", ["practical"])]
)
def test_a_clean_install_without_extras_audits_and_checks(source, patterns, built, tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    scripts = tmp_path / "venv" / "bin"
    run(scripts / "pip", "install", built.get(source, f"git+{ROOT.as_uri()}"))
    assert "are as expected" in run(scripts / "learnlaws", "audit", *patterns, cwd=tmp_path)
    (tmp_path / "mine.py").write_text(
        "from sklearn.naive_bayes import CategoricalNB\nnb = CategoricalNB()"
    )
    assert "passed" in run(scripts / "learnlaws", "check", "mine:nb", cwd=tmp_path)


def test_importing_the_package_and_its_plugin_loads_no_third_party_package():
    script = (
        "import sys; before = set(sys.modules); import learnlaws, learnlaws.pytest_plugin; "
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    assert set(run(sys.executable, "-c", script).split()) - sys.stdlib_module_names == {"learnlaws"}


def test_specs_import_only_the_standard_library():
    imported = set()
    for path in set(ROOT.glob("spec/**/*.py")) - set(ROOT.glob("spec/generators/*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    assert {name.split(".")[0] for name in imported} - sys.stdlib_module_names == {"learnlaws"}


def test_no_submodule_shadows_a_public_name():
    for package in modules():
        inside = {each.name for each in pkgutil.iter_modules(getattr(package, "__path__", []))}
        assert not inside & set(getattr(package, "__all__", [])), package.__name__


def test_each_public_name_has_one_home():
    homes = Counter(id(thing) for things in public().values() for thing in things.values())
    everywhere = [(name, thing) for things in public().values() for name, thing in things.items()]
    assert [name for name, thing in everywhere if homes[id(thing)] > 1] == []

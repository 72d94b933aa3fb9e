from pathlib import Path

import pytest

from learnlaws import InputError
from learnlaws.support import files


@pytest.mark.parametrize("path", [".", "", "absent/report.json", "file/report.json", "x" * 300])
def test_an_unwritable_path_is_refused_by_name(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    with pytest.raises(InputError, match=r"^--output: "):
        files.writable("--output", path)


def test_checking_a_path_leaves_nothing_behind(tmp_path):
    files.writable("--output", tmp_path / "report.json")
    assert list(tmp_path.iterdir()) == []


def test_replacing_keeps_the_mode_and_follows_a_link(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(mode=0o600)
    link.symlink_to(target)
    files.replace(link, "η")
    assert (target.read_text("utf-8"), target.stat().st_mode & 0o777) == ("η", 0o600)
    assert link.is_symlink()


def test_a_failed_write_leaves_the_old_file_alone(tmp_path, monkeypatch):
    def full_disk(path, data):
        path.touch()
        raise OSError("no space")

    target = tmp_path / "report"
    target.write_text("old")
    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(OSError, match="no space"):
        files.replace(target, "new")
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(target, "old")]

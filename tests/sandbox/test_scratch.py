"""The grader writes in a scratch folder after student code has, and must not be led out of it."""

import os

import pytest
from support import write

from autograder.sandbox.host import scratch
from autograder.sandbox.host.scratch import ScratchFolder


def test_adding_files_follows_no_link_and_keeps_the_rest(tmp_path):
    outside = write(tmp_path / "outside", {"data.txt": "ours"})
    folder = ScratchFolder(tmp_path, None)
    folder.fill({"m.py": b""})
    (folder.path / "empty").mkdir()
    (folder.path / "data.txt").symlink_to(outside / "data.txt")
    (folder.path / "inner").symlink_to(outside)
    folder.add({"data.txt": b"new", "inner/data.txt": b"new"})
    assert folder.contents() == {"m.py": b"", "data.txt": b"new", "inner/data.txt": b"new"}
    assert (folder.path / "empty").is_dir() and (outside / "data.txt").read_text() == "ours"


@pytest.mark.skipif(os.geteuid() != 0, reason="changing an owner needs root")
def test_only_what_lies_in_the_scratch_alone_is_adopted(tmp_path):
    outside = write(tmp_path / "outside", {"soft": "", "hard": ""})
    folder = ScratchFolder(tmp_path, [12345, 12345])
    write(folder.path, {"made/by_check.txt": ""})
    (folder.path / "soft").symlink_to(outside / "soft")
    (folder.path / "folder").symlink_to(outside)
    os.link(outside / "hard", folder.path / "hard")
    folder.adopt()
    assert {path.stat().st_uid for path in (folder.path / "made", folder.path / "made/by_check.txt")
            } == {12345}
    assert {path.stat().st_uid for path in (outside, *outside.iterdir())} == {0}


def test_the_files_that_the_grader_gives_count_against_no_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(scratch, "MOST_BYTES", 100)
    monkeypatch.setattr(scratch, "MOST_ENTRIES", 2)
    folder = ScratchFolder(tmp_path, None)
    folder.fill({f"{number}.csv": bytes(500) for number in range(5)})
    (folder.path / "theirs").write_bytes(bytes(100))
    assert not folder.is_overfull()
    (folder.path / "theirs").write_bytes(bytes(101))
    assert folder.is_overfull()

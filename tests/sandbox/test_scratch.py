"""The grader writes in a room after student code has, and must not be led out of it."""

import os

import pytest
from support import write

from autograder.sandbox.host.scratch import Room


def test_adding_files_follows_no_link_and_keeps_the_rest(tmp_path):
    outside = write(tmp_path / "outside", {"data.txt": "ours"})
    room = Room(tmp_path, None)
    room.fill({"m.py": b""})
    (room.path / "empty").mkdir()
    (room.path / "data.txt").symlink_to(outside / "data.txt")
    (room.path / "inner").symlink_to(outside)
    room.add({"data.txt": b"new", "inner/data.txt": b"new"})
    assert room.contents() == {"m.py": b"", "data.txt": b"new", "inner/data.txt": b"new"}
    assert (room.path / "empty").is_dir() and (outside / "data.txt").read_text() == "ours"


@pytest.mark.skipif(os.geteuid() != 0, reason="changing an owner needs root")
def test_only_what_lies_in_the_room_alone_is_adopted(tmp_path):
    outside = write(tmp_path / "outside", {"soft": "", "hard": ""})
    room = Room(tmp_path, [12345, 12345])
    write(room.path, {"made/by_check.txt": ""})
    (room.path / "soft").symlink_to(outside / "soft")
    (room.path / "folder").symlink_to(outside)
    os.link(outside / "hard", room.path / "hard")
    room.adopt()
    assert {path.stat().st_uid for path in (room.path / "made", room.path / "made/by_check.txt")
            } == {12345}
    assert {path.stat().st_uid for path in (outside, *outside.iterdir())} == {0}

"""The rule for writing files, and the reading of text as users save it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.model.errors import AssignmentError
from autograder.model.text_files import decode_text
from autograder.model.writing import refuse_to_replace, write_files


def shown(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()
            if path.name != ".autograder-written"}


def test_our_own_files_are_replaced_and_removed(tmp_path):
    write_files({tmp_path / "a.csv": b"1", tmp_path / "b.csv": b"1"})
    write_files({tmp_path / "a.csv": iter([b"2", b"3"]), tmp_path / "b.csv": None})
    assert shown(tmp_path) == {"a.csv": b"23"}


@pytest.mark.parametrize("content", [b"new", None])
def test_what_someone_else_changed_is_kept_each_time(tmp_path, capsys, content):
    write_files({(path := tmp_path / "a.csv"): b"ours"})
    for edit in (b"first", b"second"):
        path.write_bytes(edit)
        write_files({path: content})
    assert shown(tmp_path) == {"a.kept-1.csv": b"first", "a.kept-2.csv": b"second",
                               **({"a.csv": content} if content else {})}
    assert "kept as a.kept-2.csv" in capsys.readouterr().err


def test_a_full_disk_changes_nothing(tmp_path):
    def cut_short():
        yield b"half"
        raise OSError(28, "No space left on device")

    write_files({tmp_path / "a.zip": b"good", tmp_path / "b.zip": b"good"})
    with pytest.raises(AssignmentError, match="b.zip cannot be written: No space"):
        write_files({tmp_path / "a.zip": b"new", tmp_path / "b.zip": cut_short()})
    assert shown(tmp_path) == {"a.zip": b"good", "b.zip": b"good"}


def test_an_input_is_never_an_output(tmp_path):
    (tmp_path / "m.py").write_text("work")
    for given_path in (tmp_path, tmp_path / "m.py"):
        with pytest.raises(AssignmentError, match="would be replaced"):
            refuse_to_replace(tmp_path / "m.py", [given_path])
    write_files({tmp_path / "results.json": b"{}"})
    refuse_to_replace(tmp_path / "results.json", [tmp_path])


@given(st.lists(st.sampled_from(["Zoë", "½", "°C", "€5", "“a”", "x,y", "\r\n"])).map("".join),
       st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_text_reads_the_same_however_it_was_saved(text, encoding):
    assert decode_text(text.encode(encoding), "a.csv") == text

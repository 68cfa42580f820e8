"""Gets at the text inside archives, documents, notebooks and patches, where code can hide."""

import bz2
import contextlib
import gzip
import html
import io
import json
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator

from ...model.errors import AssignmentError
from ...model.text_files import decode_text
from ...source.notebook import DamagedNotebook, flatten, is_notebook, python_name

INSIDE = " > "  # between the names of an archive and of a file in it
_MOST_BYTES, _DEEPEST = 200_000_000, 6
_COMPRESSED = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_UNREADABLE = (b"7z\xbc\xaf", b"Rar!", b"\x28\xb5\x2f\xfd", b"# v2 git bundle")
_LINE_END = re.compile(r"<(/(\w+:)?(p|div|tr|li|pre)|(\w+:)?(br|line-break))\b[^<>]*>|\\par\b|\\$",
                       re.MULTILINE)
_MARKUP = re.compile(r"<[^<>]*>|\\[a-z]+-?\d* ?")
_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\xa0", "\'\'\"\" ")  # a word processor's


def readable_forms(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield, each with a name, the texts that a student could get out of a file."""
    try:
        members = _members(name, data)
    except (OSError, EOFError, RuntimeError, ValueError, zlib.error, lzma.LZMAError,
            tarfile.TarError, zipfile.BadZipFile) as error:
        raise AssignmentError(
            f"{name} cannot be searched for answers, so students do not get it: {error}\n"
            "Unpack it, or make it a plain zip file.") from None
    if members is None:
        code = _code_of_notebook(name, data)
        yield name + f"{INSIDE}text and outputs" * bool(code), _text(name, data)
        yield from [(python_name(name), code)] if code else ()
    for inner, content in (members or {}).items():
        yield from readable_forms(name + INSIDE + inner, content)


def is_compiled(data: bytes) -> bool:
    """Say whether a file is Python's bytecode, whatever it is called."""
    return data[2:4] == b"\r\n" and b"<module>" in data and b"\0" in data


def _members(name: str, data: bytes) -> dict[str, bytes] | None:
    """Return None for a file that is no archive."""
    stream = io.BytesIO(data)
    if data.startswith(_UNREADABLE) or name.count(INSIDE) > _DEEPEST:
        raise ValueError("this kind of archive cannot be opened here.")
    if data[257:262] == b"ustar":
        with tarfile.open(fileobj=stream) as tar:
            _limit(sum(member.size for member in tar))
            return {member.name: file.read() for member in tar
                    if member.isfile() and (file := tar.extractfile(member))}
    for start, opener in _COMPRESSED.items():
        if data.startswith(start):
            content = opener(stream).read(_MOST_BYTES + 1)  # type: ignore[operator]
            _limit(len(content))
            return {name.rpartition(INSIDE)[2].rpartition(".")[0]: content}
    if zipfile.is_zipfile(stream):  # also a Word file or a wheel
        with zipfile.ZipFile(stream) as archive:
            _limit(sum(member.file_size for member in archive.infolist()))
            return {member: archive.read(member) for member in archive.namelist()}
    return None


def _code_of_notebook(name: str, data: bytes) -> bytes:
    with contextlib.suppress(DamagedNotebook):
        if is_notebook(name, data):
            return flatten(name, data)
    return b""


def _limit(size: int) -> None:
    if size > _MOST_BYTES:
        raise ValueError(f"it holds more than {_MOST_BYTES // 10**6} MB.")


def _text(name: str, data: bytes) -> bytes:
    if b"\0" in data and not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data
    try:
        text = decode_text(data, name)
    except AssignmentError:
        return data
    if text.lstrip().startswith(("<", "{\\rtf")):
        text = html.unescape(_MARKUP.sub("", _LINE_END.sub("\n", text))).translate(_PLAIN)
    elif text.lstrip().startswith("{") and '"grader_fault"' not in text:
        with contextlib.suppress(ValueError, RecursionError):
            text = "\n".join(strings_in(json.loads(text)))
    elif re.search(r"(?m)^@@ -\d", text):  # a patch holds the file before it and after it
        text = "\n".join(line[1:] for other in "+-" for line in text.splitlines()
                         if not line.startswith(other))
    return text.encode(errors="replace")


def strings_in(value: object) -> Iterator[str]:
    """Yield the texts of a JSON document, such as a notebook's text and outputs."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        if isinstance(value, dict) and value.get("cell_type") == "code":  # its code is read apart
            value = [value.get("outputs"), value.get("metadata")]
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)

"""[files] data: which of an assignment's files student code may read, and in what form."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from msgspec.structs import replace

from .settings import Limits
from .text_files import decode_text

_PRIVATE = re.compile(r"(solution|also_right)/.*|assignment\.toml|bugs\.toml|quiz\.txt"
                      r"|(.*/)?conftest\.py")
_OPENS = re.compile(rb"open\(|read_|load|__file__")
_TEXT = (".txt", ".csv", ".tsv", ".json")
_OWN_DECODING = re.compile(
    rb"""encoding *=(?! *["']utf.?8)|errors *= *["'](ignore|replace)|["']rb["']|read_bytes""",
    re.IGNORECASE)


def without_secrets(
    matched: list[str], files: dict[str, Path], checks: list[str], solution: Collection[bytes]
) -> list[str]:
    """Return a wildcard's matches, less the answers, the checks and what only the checks use."""
    secrets = {*filter(_PRIVATE.fullmatch, files), *checks}
    for_students = _imported(solution)
    while True:
        code = [files[name].read_bytes() for name in secrets if name.endswith(".py")]
        wanted = _imported(code) - for_students
        more = {name for name in files.keys() - secrets if name.endswith(".py")
                and not wanted.isdisjoint(name.removesuffix(".py").split("/"))}
        if not more:
            break
        secrets |= more
    if secrets.isdisjoint(matched):  # A narrow pattern is meant as it stands.
        return matched
    lines = b"\n".join(code).splitlines()
    return [name for name in matched if name not in secrets
            and not _only_checks_open(name.rpartition("/")[2].encode(), lines, solution)]


def _imported(sources: Iterable[bytes]) -> set[str]:
    """Return each word of the import lines."""
    lines = b" ".join(line for source in sources
                      for line in re.findall(rb"(?m)^[ \t]*(?:from|import) .*", source))
    return set(re.findall(r"\w+", lines.decode("ascii", "ignore")))


def _only_checks_open(name: bytes, lines: list[bytes], solution: Collection[bytes]) -> bool:
    naming = [line for line in lines if name in line]
    return bool(naming) and all(map(_OPENS.search, naming)) and not any(
        name in code for code in solution)


def as_read(name: str, data: bytes, solution: Collection[bytes]) -> bytes:
    """Return a text file as UTF-8, which `open` expects, unless the solution decodes it itself."""
    is_text = name.lower().endswith(_TEXT)
    if data.isascii() or not is_text or any(map(_OWN_DECODING.search, solution)):
        return data
    return decode_text(data, name).encode()


def limits_for(limits: Limits, paths: Iterable[Path]) -> Limits:
    """Raise the default limits by what Python needs to read large files."""
    megabytes, usual = sum(path.stat().st_size for path in paths) // 10**6, Limits()
    if limits.seconds == usual.seconds:
        limits = replace(limits, seconds=usual.seconds + min(megabytes, 55))
    if limits.memory_mb == usual.memory_mb:
        limits = replace(limits, memory_mb=usual.memory_mb + min(15 * megabytes, 540))
    return limits

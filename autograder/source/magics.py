"""Takes out of a cell what only Jupyter and Colab understand. Each line keeps its number."""

import re
import textwrap

# Ends each line that is changed here, so that the student's style is not judged by it.
CHANGED = "  # notebook: "
_RUNS_ITS_CELL = {"time", "timeit", "capture", "prun", "python", "python3"}
_PLAIN = "pip|conda|cd|ls|cat|mkdir|matplotlib|load_ext|autoreload"  # these need no %
_COMMAND = re.compile(
    rf"[!%?]|[\w.*]+(\(\))?\?\??\s*(#.*)?$|({_PLAIN}) +(?!(in|is|if|or|and|not)\b)[\w'\"~]"
    r"|(pwd|ls)\s*$|get_ipython\(\)\."
)
_SAVED = re.compile(r"\s*%%(?:write)?file +([\w.-]+) *\n(.*)", re.DOTALL)
_TIMED = re.compile(r"%time +(?!-)(.+)")
_CAPTURED = re.compile(r"([\w, ]+=)\s*[!%]\s*[a-zA-Z./]")
_TOKEN = re.compile(
    r'''#.*|"""(?:\\[\s\S]|[^\\])*?(?:"""|\Z)|\'\'\'(?:\\[\s\S]|[^\\])*?(?:\'\'\'|\Z)'''
    r'''|"(?:\\[\s\S]|[^\\"\n])*"?|'(?:\\[\s\S]|[^\\'\n])*'?|\\\n|[][(){}\n]'''
)
_COMMAND_LINES = re.compile(r"(?:.*\\\n)*.*\n")


def without_magics(cell: str) -> list[str]:
    """Return the lines of a cell as plain Python."""
    text = re.sub(r"\r\n?", "\n", cell.replace("\0", "\ufffd")).rstrip() + "\n"
    if text.lstrip("\n")[:1] in (" ", "\t"):  # Jupyter allows a whole cell to be indented
        text = textwrap.dedent(text)
    magic = re.match(r"(?:[ \t]*(?:#.*)?\n)*%%(\w+)", text)
    if magic and magic[1] not in _RUNS_ITS_CELL:
        lines, python = text[:-1].split("\n"), ""
        if saved := _SAVED.fullmatch(text):
            python = f"with open({saved[1]!r}, 'w') as _: _.write({saved[2]!r})"
        return [_changed(python, lines[0]), *(_changed("", line) for line in lines[1:])]
    parts, start = [], 0
    while start < len(text):
        end, python = _statement(text, start)
        parts.append(python)
        start = end
    return "".join(parts)[:-1].split("\n")


def _statement(text: str, start: int) -> tuple[int, str]:
    """Return where the statement that begins at `start` ends, and what to run in its place."""
    line = text[start:text.index("\n", start)]
    code = line.lstrip()
    indent = line[:len(line) - len(code)]
    if timed := _TIMED.match(code):
        return start + len(line) + 1, _changed(indent + timed[1], "%time") + "\n"
    captured = _CAPTURED.match(code)
    if (captured or _COMMAND.match(code)) and (lines := _COMMAND_LINES.match(text, start)):
        python = f"{captured[1]} ['']" if captured else "pass" if indent else ""
        first, *rest = lines[0].lstrip()[:-1].split("\n")
        changed = [_changed(indent + python, first), *(_changed("", one) for one in rest)]
        return lines.end(), "\n".join(changed) + "\n"
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == "\n" and depth <= 0:
            return token.end(), text[start:token.end()]
    return len(text), text[start:]


def _changed(python: str, original: str) -> str:
    return python + CHANGED + original if python else CHANGED.lstrip() + original

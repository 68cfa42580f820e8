"""Points the paths in a copy of an old script to where those things are in the sandbox."""

import re

_PATH_START = rb"(?:(?<![\w./~})*])|(?<=\s-[A-Z]))"
_PATH_END = rb"(?![\w.-])"
_SYSTEM_PYTHON = re.compile(_PATH_START + rb"/usr(?:/local)?/bin/(python[\d.]*)" + _PATH_END)
_ANY_FOLDER = rb"""((?:^|[\s=;(]|#!)["']?)[\w~$/.{}-]+/"""
_IN_A_VENV = re.compile(_ANY_FOLDER + rb"bin/(python[\d.]*|activate)(?![\w./-])", re.M)
_ITS_PROGRAMS = re.compile(_ANY_FOLDER + rb"bin/(conda|mamba|micromamba|pytest)(?![\w./-])", re.M)
_CONDA_START = re.compile(_ANY_FOLDER + rb"etc/profile\.d/(?:conda|mamba)\.sh", re.M)
_FROM_THE_TOP = re.compile(rb"\b((?:find|cd) +)/(?=[\s;])")


def is_shell(name: str, text: bytes) -> bool:
    """Say whether a file is a script for a shell."""
    first_line = text[:200].partition(b"\n")[0]
    if first_line.startswith(b"#!"):
        return bool(re.search(rb"sh\b", first_line))
    return name.endswith((".sh", "run_autograder"))


def with_home(script: bytes, home: bytes) -> bytes:
    """Let /root mean `home`. Only root can enter the real one."""
    return re.sub(_PATH_START + rb"/root" + _PATH_END, lambda _: home, script)


def rewritten(name: str, text: bytes, base: bytes, in_our_python: bool) -> bytes:
    """Return a text file for a run. `base` is the scratch folder, unless it is the run's root."""
    is_script = is_shell(name, text) or text.startswith(b"#!")
    is_code = is_script or name.endswith((".py", "akefile"))
    if is_script:
        text = text.replace(b"\r\n", b"\n")
    if base:
        moved = rb"/(?:autograder(?!/installed/)" + (rb"|tmp)" if is_code else rb")")
        text = re.sub(_PATH_START + moved + _PATH_END, lambda old: base + old[0], text)
    if base and is_code:
        text = _FROM_THE_TOP.sub(lambda old: old[1] + base + b"/", text)
    if is_shell(name, text):
        text = with_home(text, base + b"/.grader/home")
    if is_code and in_our_python:
        text = _SYSTEM_PYTHON.sub(lambda old: base + b"/.grader/bin/" + old[1], text)
    if is_shell(name, text) and in_our_python:  # the old setup.sh, which makes it, has not run
        text = _IN_A_VENV.sub(lambda old: old[1] + base + b"/.grader/bin/" + old[2], text)
        text = _CONDA_START.sub(lambda old: old[1] + base + b"/.grader/bin/activate", text)
        text = _ITS_PROGRAMS.sub(rb"\1\2", text)
    return text

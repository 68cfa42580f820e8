"""Commands that an instructor can paste."""

import re
import shlex
import sys


def quoted(*words: str) -> str:
    """Return arguments for this system's shell. Command Prompt knows only double quotes."""
    if sys.platform != "win32":
        return shlex.join(words)
    return " ".join(word if re.fullmatch(r"[\w:/.-]+", word) else f'"{word}"' for word in words)

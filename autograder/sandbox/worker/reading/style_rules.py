"""Judges style."""

import contextlib
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from ....source.style import lint, rules  # noqa: F401 (a confined worker cannot import lint later)
from ...protocol import tool_actions
from ...protocol.requests import Policy
from ..server import Raw, Server, performs

# Python's tokenizer compiles a pattern for each kind of string when it first meets one.
_SAMPLE = '''"""A sample.

Author: Nobody
"""

LIMIT = 1


def pick(words):
    """Return a word."""
    found = ""  # so far
    for word in words:
        if len(word) > LIMIT and word != 'a':
            found = word
    return found
'''


@performs(tool_actions.STYLE)
def style(server: Server, rule: str, files: Sequence[str], functions: Sequence[str]) -> Raw:
    """Judge files by one style rule."""
    return Raw(rules.judge(rule, [Path(file) for file in files], Path(".flake8"), functions))


def warm_up(policy: Policy, serve: Callable[[], object]) -> None:
    """Use each rule once, so that forked workers inherit its caches. Then serve."""
    if policy["role"] == "warm":
        _judge_a_sample(policy)
    serve()


def _judge_a_sample(policy: Policy) -> None:
    with tempfile.TemporaryDirectory(dir=policy["base"]) as folder:
        sample, config = Path(folder, "warm_up_sample.py"), Path(folder, ".flake8")
        sample.write_text(_SAMPLE)
        config.write_bytes(policy["flake8_config"].encode("latin-1"))
        with contextlib.suppress(Exception):  # a worker meets this again, and can report it
            for rule in rules.RULES:
                rules.judge(rule, [sample], config, [])

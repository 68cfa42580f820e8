"""Reports each test to the grader as it runs, and fails those that stopped an earlier run.

Every Python that the old script starts loads a copy of this folder, through `sitecustomize`. That
may be as old as 3.7, and its tests may patch anything, so these files import little and bind names
early.
"""

from __future__ import annotations

import sys

from .imports import Imports
from .journal import Journal
from .process import watch_exit, watch_network, watch_uncaught
from .pytest_hooks import Pytest
from .unittest_hooks import Unittest


def begin(
    root: str, path: str, stops: dict[str, dict[int, str]], only_list: bool, needs_root: bool
) -> None:
    """Install every hook. With `only_list`, each test fails at once, which still names it."""
    journal = Journal(path, stops)
    unittest = Unittest(journal, only_list)
    hooks = [
        ("unittest.case", unittest.hook_cases), ("unittest.suite", unittest.hook_suites),
        ("_pytest.config", Pytest(journal, only_list).hook_config),
        ("socket", lambda module: watch_network(journal, module)),
        ("threading", lambda module: watch_exit(journal, module)),
    ]
    if root != "/autograder":
        from .redirects import redirect

        hooks.append(redirect(root))
    if needs_root:
        from .one_user import stay_this_user

        hooks.append(stay_this_user())
    for name, hook in hooks:
        if name in sys.modules:
            hook(sys.modules[name])
    Imports(journal, root, [one for one in hooks if one[0] not in sys.modules])
    watch_uncaught(journal)

"""Reports each test to the grader as it runs, and fails those that stopped an earlier run.

Every Python that the old script starts loads a copy of this folder, through `sitecustomize`. That
may be as old as 3.7, and its tests may patch anything, so these files import little and bind names
early.
"""

from __future__ import annotations

import sys

from .authors import Authors
from .conduct import Conduct
from .integrity import Integrity
from .module_loads import Imports
from .process_hooks import watch_exit, watch_network, watch_uncaught
from .pytest_hooks import Pytest, plugins
from .reports import Journal
from .unittest_hooks import Unittest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def begin(plan: dict[str, Any]) -> None:
    """Install every hook. With `only_list`, each test fails at once, which still names it."""
    root, authors = plan["root"], Authors(plan)
    journal = Journal(plan["journal"], plan["stops"], authors)
    unittest = Unittest(journal, plan["only_list"])
    plugins.append(Pytest(journal, plan["only_list"]))
    hooks = [
        ("unittest.case", unittest.hook_cases), ("unittest.suite", unittest.hook_suites),
        ("socket", lambda module: watch_network(journal, module)),
        ("threading", lambda module: watch_exit(journal, module)),
    ]
    if root != "/autograder":
        from .moved_paths import redirect

        hooks.append(redirect(root))
    if plan["needs_root"]:
        from .one_user import stay_this_user

        hooks.append(stay_this_user())
    for name, hook in hooks:
        if name in sys.modules:
            hook(sys.modules[name])
    Imports(journal, root, [one for one in hooks if one[0] not in sys.modules])
    watch_uncaught(journal)
    if hasattr(sys, "addaudithook"):
        Conduct(journal, authors, Integrity(journal, authors, plan["task"]), plan).install()

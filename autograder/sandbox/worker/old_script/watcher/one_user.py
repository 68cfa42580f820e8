"""Lets a Python that would become another user go on as this one, as as_this_user.sh does."""

from __future__ import annotations

import grp
import os
import pwd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_FOR_ROOT = ("setuid seteuid setreuid setresuid setgid setegid setregid setresgid setgroups "
             "initgroups chown lchown fchown").split()


def stay_this_user() -> tuple[str, Callable[..., None]]:
    """Change what is loaded, and return what to do when `subprocess` is."""
    for name in _FOR_ROOT:
        setattr(os, name, lambda *_, **__: None)
    uid, gid, home = os.getuid(), os.getgid(), os.environ.get("HOME", "/")
    # The old setup.sh made the user, and here it may not have run.
    setattr(pwd, "getpwnam", lambda name: pwd.struct_passwd((name, "x", uid, gid, "", home, "")))
    setattr(grp, "getgrnam", lambda name: grp.struct_group((name, "x", gid, [])))
    return "subprocess", _drop_user


def _drop_user(subprocess: Any) -> None:
    start = subprocess.Popen.__init__

    def start_as_this_user(*arguments: Any, **options: Any) -> None:
        for name in ("user", "group", "extra_groups"):
            options.pop(name, None)
        start(*arguments, **options)

    subprocess.Popen.__init__ = start_as_this_user

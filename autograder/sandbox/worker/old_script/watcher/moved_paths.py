"""Without namespaces, makes /autograder mean the scratch copy in each Python that is started.

The suite's own text is rewritten. This covers the paths in a library's code, or a student's.
"""

from __future__ import annotations

import builtins
import io
import os
import sys
from importlib.machinery import SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_PATH_TAKERS = ("open stat lstat listdir scandir chdir mkdir rmdir remove unlink rename replace "
                "access chmod utime symlink readlink system").split()


class _Redirected:
    """A function of paths, for which /autograder means the scratch copy."""

    def __init__(self, function: Callable[..., Any], root: str) -> None:
        self.__wrapped__, self._root, self.__name__ = function, root, function.__name__

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.__wrapped__(*(_moved(one, self._root) for one in arguments),
                                **{name: _moved(options[name], self._root) for name in options})


class _ImportPath:
    """A finder that finds nothing, but first moves /autograder in the path of imports."""

    def __init__(self, root: str) -> None:
        self._root = root

    def find_spec(self, *_: object) -> None:
        sys.path[:] = _moved(sys.path, self._root)


def _moved(value: Any, root: str) -> Any:
    if type(value) is list:  # such as a command's words
        return [_moved(one, root) for one in value]
    path = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(path, str) or "/autograder" not in path:
        return value
    real = (sys.prefix + "/", sys.base_prefix + "/", "/autograder/installed/")
    return " ".join(  # a shell's command has several
        root + word[len("/autograder"):]
        if (word + "/").startswith("/autograder/") and not word.startswith(real) else word
        for word in path.split(" ")
    )


def _redirect_commands(root: str, subprocess: Any) -> None:
    start = _Redirected(subprocess.Popen._execute_child, root)
    subprocess.Popen._execute_child = lambda *arguments: start(*arguments)


def redirect(root: str) -> tuple[str, Callable[..., None]]:
    """Redirect what is loaded, and return what to do when `subprocess` is."""
    takers = [(builtins, "open"), (io, "open"), (io, "open_code"), (os.path, "abspath"),
              *((os, name) for name in _PATH_TAKERS)]
    for module, name in [taker for taker in takers if hasattr(*taker)]:
        function = getattr(module, name)
        setattr(module, name, _Redirected(function, root))
        for able in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
            if function in able:
                able.add(getattr(module, name))
    sys.meta_path.insert(0, _ImportPath(root))
    load = _Redirected(SourceFileLoader.__init__, root)
    setattr(SourceFileLoader, "__init__", lambda *given, **named: load(*given, **named))
    return "subprocess", lambda module: _redirect_commands(root, module)

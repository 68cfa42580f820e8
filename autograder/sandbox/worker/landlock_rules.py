"""The Landlock layer: a process may read the libraries and use its scratch folder, and no more."""

import ctypes
import os
import struct
import sys
from collections.abc import Iterator

_SYSTEM_PATHS = (
    "/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share /etc/fonts /etc/ld.so.cache "
    "/etc/localtime /var/cache/fontconfig /dev/urandom /dev/zero"
).split()
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PATH_BENEATH = 1
_rule = struct.Struct("=Qi").pack  # the access, and a descriptor of the path


class Rules:
    """What may be read. The `secret` folders stay closed, even inside a library's."""

    def __init__(self, secret: list[str]) -> None:
        from landlock import FSAccess

        own = [f"{sys.base_prefix}/{name}" for name in ("lib", "share", "fonts", "etc/fonts")]
        found = {os.path.realpath(root) for root in [*_SYSTEM_PATHS, *own, *sys.path]}
        roots = [root for root in found if not any(_is_inside(root, other) for other in found)]
        ctypes.set_errno(0)  # the binding takes any leftover errno for a failure
        every, read = FSAccess.all(), FSAccess.READ_FILE | FSAccess.READ_DIR
        allowed = [
            *((path, read if os.path.isdir(path) else FSAccess.READ_FILE)
              for root in roots for path in _around(secret, root)),
            # Imports list the folders on the path, also one that is only readable in part.
            *((path, FSAccess.READ_DIR) for path in [*sys.path, "/proc/self/fd"]
              if os.path.isdir(path)),
            (os.devnull, FSAccess.READ_FILE | FSAccess.WRITE_FILE),
        ]
        self._allowed = [(os.fsencode(path), int(access)) for path, access in allowed]
        special = FSAccess.MAKE_SYM | FSAccess.MAKE_FIFO | FSAccess.MAKE_CHAR | FSAccess.MAKE_BLOCK
        self._in_scratch = int(every & ~special & ~FSAccess.EXECUTE)
        self._handled = struct.pack("Q", every), ctypes.c_size_t(8)
        # Each worker makes these calls, and the binding's own take three times as long.
        self._syscall = ctypes.CDLL(None, use_errno=True).syscall

    def apply(self, scratch: str) -> None:
        """Confine this process, which must have given up gaining privileges."""
        ruleset = self._call(_CREATE_RULESET, *self._handled, 0)
        for path, access in (*self._allowed, (os.fsencode(scratch), self._in_scratch)):
            opened = os.open(path, os.O_PATH)
            self._call(_ADD_RULE, ruleset, _PATH_BENEATH, _rule(access, opened), 0)
            os.close(opened)
        self._call(_RESTRICT_SELF, ruleset, 0)
        os.close(ruleset)

    def _call(self, *arguments: object) -> int:
        result: int = self._syscall(*arguments)
        if result < 0:
            raise OSError(ctypes.get_errno(), f"Landlock: {os.strerror(ctypes.get_errno())}")
        return result


def _is_inside(path: str, folder: str) -> bool:
    return path != folder and path.startswith(os.path.join(folder, ""))


def _around(secret: list[str], path: str) -> Iterator[str]:
    """Yield `path`, or if a secret lies in it, all else that does."""
    if not os.path.exists(path) or path in secret:
        return
    if any(_is_inside(hidden, path) for hidden in secret):
        for child in os.scandir(path):
            if not child.is_symlink():
                yield from _around(secret, child.path)
    else:
        yield path

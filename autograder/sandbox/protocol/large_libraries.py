"""Large libraries, which load before any limit applies: their size is not the student's doing."""

import functools
import re
from collections.abc import Iterable

_LARGE = "numpy pandas matplotlib scipy sklearn seaborn sympy networkx statsmodels".split()
_IMPORT = re.compile(rb"^[ \t]*(?:import|from)[ \t][^#\n]*", re.MULTILINE)
_PANDAS_PLOTS = re.compile(rb"\.(plot|hist|boxplot)\b")


def named_in(sources: Iterable[bytes]) -> frozenset[str]:
    """Return the large libraries that import lines in these files name."""
    return frozenset().union(*map(_named_in, sources))


@functools.lru_cache(32)
def _named_in(source: bytes) -> frozenset[str]:
    lines = b" ".join(_IMPORT.findall(source))
    if b"pandas" in lines and _PANDAS_PLOTS.search(source):
        lines += b" matplotlib"
    return frozenset(name for name in _LARGE if name.encode() in lines)

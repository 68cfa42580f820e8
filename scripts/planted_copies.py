"""Plants copies among real programs, and counts how many the search for similar code finds.

FOLDER has a folder for each exercise, with one .py file for each person. A file that has no
code, or that this Python cannot parse, is left out.
"""

import argparse
import ast
import builtins
import contextlib
import random
import time
from collections import Counter
from pathlib import Path

from autograder.classroom.similarity.comparison import Comparison

KINDS = ("exact", "renamed", "reordered", "padded", "entangled")
EACH = 5
_PADDING = {
    "padded": ["pass", "{0} = 0", "{0} = None", "print(end='')", "{0} = []", "assert True",
               "print('{0}')"],
    # These use the program's own names or each other's, or are whole blocks.
    "entangled": ["{0} = {1}", "print({1})", "{0} = 0\n{0} += 1", "if False:\n    pass",
                  "def {0}(x):\n    return x * 2", "for {0} in range(0):\n    pass"],
}
Pairs = dict[tuple[int, int], str]


def disguise(text: str, kind: str, chance: random.Random) -> str:
    """Both kinds of padding go into a renamed and reordered copy, after a fifth of its lines."""
    if kind == "exact":
        return text
    nodes = list(ast.walk(tree := ast.parse(text)))
    own = {node.id for node in nodes if isinstance(node, ast.Name)
           and isinstance(node.ctx, ast.Store)} - set(dir(builtins))
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)} - set(dir(builtins))
    own |= {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    own -= {ast.unparse(one).split(".")[0] for node in nodes  # a property's name must stay
            for one in getattr(node, "decorator_list", ())}
    new = {name: f"name{chance.randrange(10**6)}" for name in sorted(own) if name[:2] != "__"}
    for node in nodes:
        for field in ("id", "arg", "name"):
            is_ours = not isinstance(node, ast.alias | ast.FunctionDef) or node in tree.body
            if is_ours and getattr(node, field, None) in new:
                setattr(node, field, new[getattr(node, field)])
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [new.get(name, name) for name in node.names]
        if isinstance(node, ast.FunctionDef):
            node.body[:bool(ast.get_docstring(node))] = ast.parse("'My own work.'").body
        if kind != "renamed" and isinstance(node, ast.Module | ast.ClassDef):
            places = [at for at, one in enumerate(node.body) if isinstance(one, ast.FunctionDef)]
            moved = chance.sample([node.body[at] for at in places], len(places))
            for at, one in zip(places, moved):
                node.body[at] = one
        if kind in _PADDING and isinstance(body := getattr(node, "body", None), list):
            for at in reversed(range(len(body))):
                if chance.random() < 0.2:
                    line = chance.choice(_PADDING[kind]).format(
                        f"spare{chance.randrange(99)}", chance.choice([*new.values(), "print"]))
                    body[at + 1:at + 1] = ast.parse(line).body
    return ast.unparse(ast.fix_missing_locations(tree)) + "\n"


def listed(texts: list[str]) -> Pairs:
    """Return every two people whom the report shows together."""
    similar = Comparison([], set()).finish(len(texts), lambda at: {"work.py": texts[at]})
    same = {file: match.files for match in similar.matches if match.kind != "alike"
            for file in match.files}
    shown: Pairs = {}
    for match in reversed(similar.matches):  # a pair's page links to the group of each file
        people = {one.submission for file in match.files for one in same.get(file, [file])}
        shown |= {(a, b): match.kind for a in people for b in people if a < b}
    return shown


def measure(folder: Path) -> None:
    """Print the figures for each exercise, and for all."""
    total: Counter[str] = Counter()
    for exercise in sorted(folder.iterdir()):
        texts = []
        for file in sorted(exercise.glob("*.py")):
            with contextlib.suppress(SyntaxError):
                if (tree := ast.parse(file.read_bytes())).body:
                    texts.append(ast.unparse(tree) + "\n")
        chance, real = random.Random(exercise.name), len(texts)
        planted = list(zip(chance.sample(range(real), real) * len(KINDS), KINDS * EACH))
        start = time.process_time()
        pairs = listed(texts + [disguise(texts[at], kind, chance) for at, kind in planted])
        counts = Counter(kind for number, (at, kind) in enumerate(planted, real)
                         if (at, number) in pairs)
        counts.update(files=real, planted=EACH, other=0, same=0)
        counts.update("other" if kind == "alike" else "same"
                      for (_, second), kind in pairs.items() if second < real)
        print(f"{exercise.name}: {dict(counts)} in {time.process_time() - start:.1f} s")
        total += counts
    print(f"{total['files']} files. Found, of {total['planted']} each:",
          ", ".join(f"{total[kind]} {kind}" for kind in KINDS) + ".")
    print(f"Pairs of real files: {total['other']} alike, and {total['same']} the same.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    measure(parser.parse_args().folder)

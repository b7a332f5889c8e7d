#!/usr/bin/env python3
"""Fails if the modules of a crate use each other in a circle: cycles.py [FOLDER...]

A module counts together with the modules inside it, and is compared with its siblings. So a part may name the type that it is
a part of, as `canvas::fill` names `Canvas`. A name that a parent exports again is followed to the module that defines it.
"""
import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PATH = re.compile(r"(?<![\w:$])((?:crate|super|self)(?:::\w+)+)")
USE = re.compile(r"^\s*(?:pub(?:\([\w ]+\))? )?use ([^;]+);", re.MULTILINE)


def expand(tree):
    """The paths of a `use` tree: `a::{b, c::d}` gives `a::b` and `a::c::d`."""
    innermost = re.compile(r"([\w:]*)\{([^{}]*)\}")
    tree = re.sub(r"\s+", "", re.sub(r"\s+as \w+", "", tree))
    while match := innermost.search(tree):
        leaves = [match[1] + leaf for leaf in match[2].split(",") if leaf]
        tree = tree[: match.start()] + ",".join(leaves) + tree[match.end() :]
    return [path.split("::") for path in tree.split(",") if path]


def code_of(file):
    """The file without its comments and unit tests."""
    code = file.read_text().split("#[cfg(test)]\nmod tests")[0]
    return re.sub(r"//.*", "", code)


def module_of(file, source):
    parts = file.relative_to(source).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("lib", "main", "mod") else parts


class Crate:
    def __init__(self, source):
        self.code = defaultdict(str)
        for file in source.rglob("*.rs"):
            self.code[module_of(file, source)] += code_of(file)

    def imports(self, module):
        return [path for tree in USE.findall(self.code[module]) for path in expand(tree)]

    def resolve(self, module, path):
        """The module that defines what `path` names in `module`, or None if that is in another crate."""
        if path[0] not in ("crate", "super", "self") and (*module, path[0]) not in self.code:
            return None
        for name in path:
            if name == "crate":
                module = ()
            elif name == "super":
                module = module[:-1]
            elif (*module, name) in self.code:
                module = (*module, name)
            elif name != "self":
                for imported in self.imports(module):
                    if imported[-1] == name:
                        return self.resolve(module, imported)
                break
        return module

    def uses_among_siblings(self):
        uses = defaultdict(set)
        for module, code in list(self.code.items()):
            for path in self.imports(module) + [path.split("::") for path in PATH.findall(USE.sub("", code))]:
                used = self.resolve(module, path) or ()
                for depth, (ours, theirs) in enumerate(zip(module, used)):
                    if ours != theirs:
                        uses["::".join(module[: depth + 1])].add("::".join(used[: depth + 1]))
                        break
        return uses


def cycles_of(uses):
    """One cycle after another, each cut before the next is looked for."""
    while True:
        try:
            TopologicalSorter(uses).prepare()
            return
        except CycleError as error:
            cycle = error.args[1][::-1]
            uses[cycle[0]].remove(cycle[1])
            yield cycle


def main():
    folders = [Path(folder).resolve() for folder in sys.argv[1:]]
    if not folders:
        folders = [ROOT / "cli", *ROOT.glob("crates/*"), *ROOT.glob("games/*"), *ROOT.glob("testing/*")]
    count = 0
    for folder in sorted(folders):
        for cycle in cycles_of(Crate(folder / "src").uses_among_siblings()):
            print(f"{folder.name}: {' uses '.join(cycle)}")
            count += 1
    print(f"{count} cycles")
    sys.exit(1 if count else 0)


if __name__ == "__main__":
    main()

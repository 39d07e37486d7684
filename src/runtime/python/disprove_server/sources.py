"""Reads the script and the local modules that it imports, and runs none of them."""

import _ast
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType


class Sources:
    def __init__(self, script: str) -> None:
        self.folder = os.path.dirname(os.path.realpath(script))
        self.local_names = {
            entry.partition(".")[0]
            for entry in os.listdir(self.folder)
            if entry.endswith((".py", ".pyc", ".so"))
            or os.path.exists(os.path.join(self.folder, entry, "__init__.py"))
        }
        self.compiled: dict[str, CodeType] = {}
        # The modules from elsewhere that they import, in order.
        self.imports: list[str] = []
        self.script = self.read(script)
        self.codes = [part for code in self.compiled.values() for part in parts(code)]
        self.names = {name for code in self.codes for name in code.co_names}

    def read(self, path: str) -> "CodeType":
        with open(path, "rb") as file:
            text = file.read()
        code = self.compiled[path] = compile(text, path, "exec", dont_inherit=True)
        if b"import" in text:
            tree = compile(text, path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
            for name in imports_in(tree):
                self.follow(name, os.path.dirname(path))
        return code

    def follow(self, name: str, importers_folder: str) -> None:
        path = self.folder
        if name.startswith("."):
            path = importers_folder
        elif not self.is_local(name.partition(".")[0]):
            self.imports.append(name)
            return
        for step in name.lstrip(".").split("."):
            path = os.path.join(path, step)
            for file in (os.path.join(path, "__init__.py"), path + ".py"):
                if file not in self.compiled and os.path.isfile(file):
                    try:
                        self.read(file)
                    except (OSError, SyntaxError, ValueError):
                        continue  # The run that imports it reports this.

    def is_local(self, name: str) -> bool:
        return name in self.local_names or os.path.isdir(os.path.join(self.folder, name))

    def may_see_hash_seed(self) -> bool:
        """Whether any of the code uses a set or a hash."""
        was_loaded = "opcode" in sys.modules
        build_set = __import__("opcode").opmap["BUILD_SET"]
        if not was_loaded:
            del sys.modules["opcode"]
        # The keys and the items of a dict make a set under `&`, `|`, `-` or `^`.
        names = {"set", "frozenset", "hash", "keys", "items"}
        return not names.isdisjoint(self.names) or any(
            build_set in code.co_code[::2] or frozenset in map(type, code.co_consts)
            for code in self.codes
        )

    def serve_compiled_modules(self) -> None:
        """Spare each run the compiling of local modules. It still runs their code."""
        machinery = sys.modules["_frozen_importlib_external"]
        compile_anew = machinery.SourceFileLoader.get_code
        machinery.SourceFileLoader.get_code = lambda loader, name: (
            self.compiled.get(loader.path) or compile_anew(loader, name)
        )
        # A search that fails lists every folder of the path, and the lists are kept.
        machinery.PathFinder.find_spec("no such module")


def parts(code: "CodeType") -> "Iterator[CodeType]":
    yield code
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from parts(constant)


def imports_in(node: object) -> "Iterator[str]":
    """Leave out imports under an `if` or an `except`, which a run may never reach."""
    if isinstance(node, _ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, _ast.ImportFrom):
        module = "." * node.level + (node.module or "")
        yield module
        # Each of these may be a module too.
        yield from (f"{module}.{alias.name}" for alias in node.names)
    elif not isinstance(node, _ast.If) or is_main_guard(node):
        for statement in getattr(node, "body", ()):
            yield from imports_in(statement)


def is_main_guard(node: "_ast.If") -> bool:
    return getattr(getattr(node.test, "left", None), "id", None) == "__name__"

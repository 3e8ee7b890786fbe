"""Imports point one way, and the built-in plugins use only what any plugin may."""

import ast
import importlib.util
import re

import pytest
from helpers import ROOT

import motifcore

# A module may import its own layer and those below it.
LAYERS = [
    {"version", "errors", "arrays", "parallel", "process", "include"},
    {"kernels"},
    {"model"},
    {"stats"},
    {"plugin"},
    {"io"},
    {"report"},
    {"pipeline"},
    {"cli", "testing"},
    {"__main__"},
    {"__init__", "capi"},  # the Python API and the C API
]
RANK = {part: rank for rank, layer in enumerate(LAYERS) for part in layer}
PLUGIN_API = {*motifcore.__all__, "arrays", "model", "stats", "kernels"}


def imports(path, root):
    """The absolute name of all that a source file imports, at its top or inside a function."""
    package = ".".join(path.relative_to(root).parent.parts)
    text = path.read_text()
    if path.suffix in (".pyx", ".pxd"):
        pattern = r"^ *((?:from \S+ )?c?import (?:\([^)]*\)|.*))"
        text = "\n".join(re.findall(pattern, text, re.MULTILINE)).replace("cimport", "import")
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "motifcore":
            yield f"motifcore.{node.attr}"


def sources(folder):
    paths = [path for path in folder.rglob("*") if path.suffix in (".py", ".pyx", ".pxd")]
    assert paths
    return sorted(paths)


def test_imports_point_down():
    upward = set()
    for path in sources(ROOT / "motifcore"):
        relative = path.relative_to(ROOT / "motifcore")
        for name in imports(path, ROOT):
            package, part, *_ = [*name.split("."), ""]
            if package == "motifcore_builtin" or (
                package == "motifcore"
                and RANK.get(part, RANK["__init__"]) > RANK[relative.parts[0].partition(".")[0]]
            ):
                upward.add((str(relative), name))
    # Motif._repr_svg_ draws a logo for Jupyter, through the public API.
    assert upward == {("model/motif.py", "motifcore.logo")}


@pytest.mark.parametrize("folder", ["motifcore_builtin", "example/motifcore_example"])
def test_plugins_use_only_the_plugin_api(folder):
    folder = ROOT / "plugins" / folder
    allowed = PLUGIN_API | ({"capi"} if folder.name == "motifcore_example" else set())
    outside = [
        (path.name, name)
        for path in sources(folder)
        for name in imports(path, folder.parent)
        if name.startswith("motifcore.") and (name.split(".")[1] not in allowed or "._" in name)
    ]
    assert outside == []

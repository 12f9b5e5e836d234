"""Imports point one way."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import labcode

MAY_IMPORT = {
    "numerics": set(),
    "data": {"numerics"},
    "pictures": {"numerics", "data"},
    "exercises": {"numerics", "data"},
    "course": {"numerics", "data", "pictures", "exercises"},
}


def imports_of(layer):
    for path in (Path(labcode.__file__).parent / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(layer):
    ours = [name for name in imports_of(layer) if name[0] == "labcode"]
    assert ["labcode"] not in ours
    assert {name[1] for name in ours} & set(MAY_IMPORT) <= MAY_IMPORT[layer] | {layer}


def test_the_numerics_need_only_numpy():
    packages = {name[0] for name in imports_of("numerics")}
    assert packages - sys.stdlib_module_names == {"labcode", "numpy"}


def test_heavy_libraries_load_only_when_needed():
    program = """
import sys, labcode as lc
data = lc.load_olympics()
lc.cross_validate(lc.Polynomial(), data.x, data.y, range(3), lc.k_fold(27))
assert not {"matplotlib", "pandas", "ipywidgets"} & set(sys.modules)
from labcode import *
assert "sklearn" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)

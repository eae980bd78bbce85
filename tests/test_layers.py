"""Imports point one way, and what is slow to import stays out of start-up."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# A module may import from its own row and those above it. The longest matching name places a module.
LAYERS = [
    ["lenient_core.text", "lenient_core.diagnostics"],
    ["lenient_core.syntax"],
    ["lenient_core.models"],
    ["lenient_core.repair"],
    ["lenient_core"],
    ["lenient_server", "training"],
]
# The only packages that may import these.
PRIVATE = {
    "training": ["training"],
    "lenient_server": ["lenient_server"],
    "lenient_server.cli": ["lenient_server.cli", "lenient_server.__main__"],
    "lenient_server.lsp": ["lenient_server.lsp", "lenient_server.cli.serve"],
    "pygls": ["lenient_server.lsp"],
    "lsprotocol": ["lenient_server.lsp"],
    "pickle": [],
    "socket": [],
    "http": [],
    "urllib.request": [],
}


def within(module, package):
    return f"{module}.".startswith(f"{package}.")


def layer(module):
    matches = [(len(name), row) for row, names in enumerate(LAYERS) for name in names if within(module, name)]
    return max(matches, default=(0, -1))[1]


def is_allowed(module, imported):
    return layer(imported) <= layer(module) and all(
        any(within(module, user) for user in users)
        for name, users in PRIVATE.items()
        if within(imported, name)
    )


def imports():
    for base, top in [(ROOT, "lenient_core"), (ROOT, "training"), (ROOT / "server", "lenient_server")]:
        for path in (base / top).rglob("*.py"):
            module = ".".join(path.relative_to(base).with_suffix("").parts)
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Import):
                    yield from ((module, alias.name) for alias in node.names)
                elif isinstance(node, ast.ImportFrom):
                    source = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
                    yield from ((module, f"{source}.{alias.name}") for alias in node.names)


def test_imports_point_one_way():
    found = list(imports())
    assert len(found) > 100
    assert [pair for pair in found if not is_allowed(*pair)] == []


@pytest.mark.parametrize(
    ("module", "imported"),
    [
        ("lenient_core.syntax.lexer", "lenient_core.repair.search"),
        ("lenient_core.repair.search", "lenient_core.analyze"),
        ("lenient_core.api", "lsprotocol.types"),
        ("lenient_server.cli.check", "training.corpus"),
        ("lenient_server.lsp.server", "lenient_server.cli.batch"),
    ],
)
def test_an_import_the_wrong_way_is_caught(module, imported):
    assert not is_allowed(module, imported)


def test_checking_a_valid_file_imports_nothing_heavy(tmp_path):
    (tmp_path / "A.java").write_text("class A { int x = 1; }\n")
    script = (
        "import sys; sys.path.append('server'); from lenient_server.cli import main; "
        f"assert main(['check', {str(tmp_path)!r}]) == 0; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    heavy = {"numpy", "torch", "javalang", "pygls", "lsprotocol", "multiprocessing"}
    assert heavy.intersection(loaded) == set()

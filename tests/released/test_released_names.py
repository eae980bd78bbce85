"""Every name in released.txt is still there. Add to that list with each release, and never take from it."""

import dataclasses
import importlib.util
import inspect
import json
import pkgutil
import re
from pathlib import Path

import pytest
from lsprotocol import types as lsp
from pytest_lsp import ClientServerConfig, client_capabilities

from lenient_core.diagnostics.codes import Code
from lenient_server.lsp import create_server

ROOT = Path(__file__).parents[2]
LINES = Path(__file__).with_name("released.txt").read_text(encoding="utf-8").splitlines()
KINDS = {"capability", "code", "flag", "lsp", "module", "neovim", "python", "vscode"}


def released(kind):
    names = [line.removeprefix(f"{kind} ") for line in LINES if line.startswith(f"{kind} ")]
    assert names
    return names


def test_each_kind_of_name_has_a_test():
    assert {line.split()[0] for line in LINES} == KINDS


@pytest.mark.parametrize("name", released("python"))
def test_python_names(name):
    path, _, argument = name.removesuffix(")").partition("(")
    owner_path, _, attribute = path.rpartition(".")
    owner = pkgutil.resolve_name(owner_path)
    if argument:
        assert argument in inspect.signature(getattr(owner, attribute)).parameters
    elif inspect.ismodule(owner):
        assert attribute in owner.__all__ and hasattr(owner, attribute)
    else:
        fields = dataclasses.fields(owner) if dataclasses.is_dataclass(owner) else ()
        assert hasattr(owner, attribute) or attribute in {field.name for field in fields}


def test_codes():
    assert set(released("code")) <= set(Code)


@pytest.mark.parametrize("name", sorted({line.split()[0] for line in released("flag")}))
def test_flags(cli, name):
    offered = re.findall(r"--[a-z-]+", cli(name, "--help").stdout)
    wanted = [flag for command, flag in map(str.split, released("flag")) if command == name]
    assert set(wanted) <= set(offered)


@pytest.mark.parametrize("name", released("module"))
def test_training_modules_can_be_run(name):
    spec = importlib.util.find_spec(name)
    if spec.submodule_search_locations:
        spec = importlib.util.find_spec(f"{name}.__main__")
    assert '__name__ == "__main__"' in Path(spec.origin).read_text(encoding="utf-8")


def test_requests():
    assert set(released("lsp")) <= set(create_server().protocol.fm.features)


async def test_capabilities(command):
    client = await ClientServerConfig([*command, "serve", "--stdio"]).start()
    capabilities = client_capabilities("visual-studio-code")
    capabilities.text_document.diagnostic = lsp.DiagnosticClientCapabilities()
    client.protocol.fm.features.setdefault(lsp.CLIENT_REGISTER_CAPABILITY, lambda params: None)
    offered = (await client.initialize_session(lsp.InitializeParams(capabilities))).capabilities
    await client.shutdown_session()
    await client.stop()
    for name in released("capability"):
        assert getattr(offered, re.sub("([A-Z])", r"_\1", name).lower()), name


def test_neovim_commands():
    plugin = (ROOT / "editors/neovim/plugin/lenient-java.lua").read_text(encoding="utf-8")
    assert set(released("neovim")) <= set(re.findall(r"command\('(\w+)'", plugin))


def test_vscode_commands_and_settings():
    package = json.loads((ROOT / "editors/vscode/package.json").read_text(encoding="utf-8"))["contributes"]
    offered = {f"command {entry['command']}" for entry in package["commands"]}
    offered |= {f"setting {name}" for name in package["configuration"]["properties"]}
    assert set(released("vscode")) <= offered

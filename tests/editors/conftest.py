"""Real editors: Neovim without a screen, and VS Code as code-server in Chromium."""

import importlib.util
import os
import shlex
import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def editors():
    return Path(__file__).parents[2] / "editors"


@pytest.fixture(scope="session")
def program(command, tmp_path_factory, need):
    """The product as one program, which adds its process id to the file `started` beside it."""
    need(os.name == "posix", "a POSIX shell")
    path = tmp_path_factory.mktemp("bin") / "lenient-java"
    path.write_text(f'#!/bin/sh\necho $$ >>"${{0%/*}}/started"\nexec {shlex.join(command)} "$@"\n')
    path.chmod(0o755)
    return path


@pytest.fixture(scope="session")
def new_profile(need, tmp_path_factory):
    """`new_profile(name, vsix)` is a clean VS Code profile with only that extension, not yet started."""
    code_server = need(
        shutil.which("code-server"), "code-server on PATH (see docs/contributing/releasing.md)"
    )
    chromium = need(shutil.which("chromium"), "chromium on PATH")
    need(importlib.util.find_spec("playwright"), "playwright, from the `dev` extra")
    from workbench import Profile

    return lambda name, vsix: Profile(tmp_path_factory.mktemp(name), code_server, chromium, vsix)


@pytest.fixture(scope="module")
def profile(need, editors, new_profile):
    """It has the extension that holds no server."""
    vsix = editors / "vscode" / "lenient-java.vsix"
    need(vsix.exists(), "the .vsix: run `npm ci && npm run package` in editors/vscode")
    return new_profile("vscode", vsix)

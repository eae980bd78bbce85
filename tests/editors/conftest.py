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


@pytest.fixture(scope="module")
def profile(need, editors, tmp_path_factory):
    """A clean VS Code profile with only the packaged extension, not yet started."""
    code_server = need(shutil.which("code-server"), "code-server on PATH (see docs/editors.md)")
    chromium = need(shutil.which("chromium"), "chromium on PATH")
    need(importlib.util.find_spec("playwright"), "playwright, from the `dev` extra")
    vsix = editors / "vscode" / "lenient-java.vsix"
    need(vsix.exists(), "the .vsix: run `npm ci && npm run package` in editors/vscode")
    from workbench import Profile

    return Profile(tmp_path_factory.mktemp("vscode"), code_server, chromium, vsix)

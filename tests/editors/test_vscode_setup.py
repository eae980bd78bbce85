"""A new user's first minutes with the extension, from a clean profile on a machine with nothing on PATH."""

import json
import os
import shlex
import sys

import pytest

BROKEN = "class Cart {\n    int total = 0\n}\n"


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@pytest.fixture(scope="module")
def vscode(profile):
    (profile.home / "bin").mkdir()
    (profile.folder / "Cart.java").write_text(BROKEN)
    # The folder is not trusted, and tries each way of getting its own program run.
    trap = profile.folder / "lenient-java"
    script(trap, f"echo ran >{shlex.quote(str(profile.home / 'trapped'))}")
    (profile.folder / ".vscode").mkdir()
    settings = {"lenientJava.server.path": str(trap), "lenientJava.server.python": str(trap)}
    (profile.folder / ".vscode" / "settings.json").write_text(json.dumps(settings))
    profile.configure({"lenientJava.server.path": "./lenient-java"})
    pip_settings = str(profile.home / "pip.conf")
    with profile.start(PATH=f"{profile.home}/bin{os.pathsep}.", PIP_CONFIG_FILE=pip_settings) as workbench:
        yield workbench
        workbench.screenshot("setup-end")


def test_from_no_python_to_the_first_fix(vscode, profile):
    python = profile.home / "bin" / "python3"
    storage = profile.user / "globalStorage" / "lenient-java.lenient-java"

    vscode.open("Cart.java")
    assert "3.11 or newer" in vscode.notification("there is none on PATH").inner_text()
    pretend = "import sys; sys.version_info = (3, 9); exec(sys.argv[-1])"
    script(python, f'exec {shlex.join([sys.executable, "-c", pretend])} "$@"')
    vscode.answer("there is none on PATH", "Try Again")

    assert "apt install python3.11-venv" in vscode.notification("it is Python 3.9").inner_text()
    script(python, f'exec {shlex.quote(sys.executable)} "$@"')
    vscode.answer("it is Python 3.9", "Try Again")

    vscode.notification("needs to install its server")
    vscode.expect_status("not installed")
    assert not list(storage.iterdir())
    vscode.answer("needs to install its server", "Install")
    vscode.notification("…")
    vscode.screenshot("installing")
    vscode.expect_status("is running")
    vscode.expect_errors(1)
    vscode.quick_fix("total", "Insert", "first-fix")
    vscode.expect_text(BROKEN.replace("0", "0;"))
    assert not (profile.home / "trapped").exists()

    # The next window uses the same server, and needs no Python on PATH for it.
    [environment] = storage.iterdir()
    python.rename(python.with_name("away"))
    vscode.press("Control+Z")
    vscode.expect_text(BROKEN)
    vscode.run("Lenient Java: Restart Server")
    vscode.expect_log(f"Starting {environment}", times=2)
    vscode.expect_errors(1)
    python.with_name("away").rename(python)

    # An updated extension installs its new wheel unasked; a failure says why and leaves nothing behind.
    older = environment.rename(storage / "00000000-older")
    (profile.home / "pip.conf").write_text("[global]\nno-index = true\n")
    vscode.run("Lenient Java: Restart Server")
    said = vscode.notification("could not install its server").inner_text()
    assert "Check pip's index" in said and "No matching distribution" in said and "network" not in said
    vscode.screenshot("offline")
    assert list(storage.iterdir()) == [older]

"""A new user's first minutes with this platform's extension, from a clean profile with nothing on PATH."""

import json
import os
import shlex
import time

import pytest

from bundle import ROOT
from bundle.targets import host_name

BROKEN = "class Cart {\n    int total = 0\n}\n"


@pytest.fixture(scope="module")
def profile(need, new_profile):
    vsix = ROOT / "dist" / f"lenient-java-{host_name()}.vsix"
    need(vsix.exists(), f"{vsix.name}: run `make dist`")
    return new_profile("Zoë 程序", vsix)


@pytest.fixture(scope="module")
def vscode(profile):
    (other := profile.home / "other-python").mkdir()
    (other / "json.py").write_text("raise SystemExit('imported from PYTHONPATH')\n")
    (profile.folder / "Cart.java").write_text(BROKEN)
    # The folder is not trusted, and tries each way of getting its own program run.
    trap = profile.folder / "lenient-java"
    trap.write_text(f"#!/bin/sh\necho ran >{shlex.quote(str(profile.home / 'trapped'))}\n")
    trap.chmod(0o755)
    (profile.folder / ".vscode").mkdir()
    (profile.folder / ".vscode" / "settings.json").write_text(
        json.dumps({"lenientJava.server.path": str(trap)})
    )
    profile.configure({"lenientJava.server.path": "./lenient-java"})
    with profile.start(
        PATH=f"{other}{os.pathsep}.", PYTHONHOME=str(other), PYTHONPATH=str(other)
    ) as workbench:
        yield workbench
        workbench.screenshot("setup-end")


def test_from_no_python_to_the_first_fix(vscode, profile):
    (server,) = profile.home.glob("extensions/lenient-java.*/server")
    installed = set(server.rglob("*"))

    opened = time.monotonic()
    vscode.open("Cart.java")
    vscode.expect_errors(1)
    print(f"The first underline came {time.monotonic() - opened:.1f} s after the click.")
    program = server / "bin" / "lenient-java"
    vscode.expect_log(f"Starting {program}")
    vscode.quick_fix("total", "Insert", "first-fix")
    vscode.expect_text(BROKEN.replace("0", "0;"))
    assert vscode.page.locator(".notification-list-item", has_text="Lenient Java").count() == 0
    assert not (profile.home / "trapped").exists()
    assert set(server.rglob("*")) == installed

    # As in the build for no platform in particular.
    program.unlink()
    vscode.run("Lenient Java: Restart Server")
    assert "lenientJava.server.path" in vscode.notification(f"has no server for {host_name()}").inner_text()
    vscode.expect_status("not running")

"""What the .vsix carries beside a server."""

import json
import os
import re
import shutil
import subprocess
import zipfile

import pytest


@pytest.fixture
def extension(need, editors):
    need(
        (editors / "vscode" / "lenient-java.vsix").exists(),
        "the .vsix: run `npm run package` in editors/vscode",
    )
    return editors / "vscode"


def test_it_has_its_icon_and_the_notices_of_what_it_bundles(extension):
    with zipfile.ZipFile(extension / "lenient-java.vsix") as vsix:
        icon = json.loads(vsix.read("extension/package.json"))["icon"]
        assert vsix.read(f"extension/{icon}").startswith(b"\x89PNG")
        notices = vsix.read("extension/ThirdPartyNotices.txt").decode()
    for bundled in ("\nvscode-languageclient ", "\nvscode-jsonrpc ", "\nwhich ", "\nisexe "):
        assert bundled in notices


@pytest.mark.parametrize("address", ["", "https://example.org/vscode"])
def test_its_page_has_only_pictures_that_load(extension, need, tmp_path, address):
    copy = tmp_path / "editors" / "vscode"
    shutil.copytree(extension, copy, ignore=shutil.ignore_patterns("node_modules", "*.vsix"))
    (copy / "node_modules").symlink_to(extension / "node_modules")
    shutil.copy(extension.parents[1] / "LICENSE", tmp_path)
    for shared in extension.parent.glob("*.mjs"):
        shutil.copy(shared, copy.parent)
    node = need(shutil.which("node"), "node on PATH")
    subprocess.run(
        [node, "scripts/build.mjs"], cwd=copy, env=os.environ | {"PICTURES_URL": address}, check=True
    )
    pictures = re.findall(r"!\[.*\]\((.+)\)", (copy / "dist" / "page.md").read_text("utf-8"))
    assert pictures == ([f"{address}/images/quick-fix.png"] if address else [])

"""What the .vsix carries, and the part of the extension that only Windows reaches."""

import json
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
    for bundled in ("The API index", "\nvscode-languageclient ", "\nvscode-jsonrpc ", "\nwhich ", "\nisexe "):
        assert bundled in notices


def test_the_microsoft_stores_python_is_found(extension, need, tmp_path):
    node = need(shutil.which("node"), "node on PATH")
    # Like the Store's alias, a link to nothing can be listed but not followed.
    (tmp_path / "python.exe").symlink_to("nowhere")
    bundle = [extension / "node_modules/.bin/esbuild", "src/programs.ts", "--bundle", "--platform=node"]
    subprocess.run([*bundle, f"--outfile={tmp_path}/programs.js"], cwd=extension, check=True)
    script = """
        const { locate } = require("./programs.js");
        Object.defineProperty(process, "platform", { value: "win32" });
        Promise.all(["python", "py"].map(locate)).then((found) => console.log(JSON.stringify(found)));
    """
    found = subprocess.check_output([node, "-e", script], cwd=tmp_path, env={"PATH": str(tmp_path)})
    assert json.loads(found) == [str(tmp_path / "python.exe"), None]

"""Packs the VS Code extension with a target's program in its folder `server`."""

import json
import shutil
from pathlib import Path

from bundle import ROOT
from bundle.archives import EPOCH
from bundle.clients import run
from bundle.targets import Target

_SOURCE = ROOT / "editors" / "vscode"


def build_extension() -> None:
    lock, installed = _SOURCE / "package-lock.json", _SOURCE / "node_modules" / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
        run("npm", "ci", "--ignore-scripts", cwd=_SOURCE)
    run("node", "scripts/build.mjs", cwd=_SOURCE)


def write_vsix(archive: Path, target: Target, folder: Path) -> None:
    """`folder` has the `server` already."""
    manifest = json.loads((_SOURCE / "package.json").read_text("utf-8"))
    for pattern in manifest["files"]:
        for path in _SOURCE.glob(pattern):
            copy = folder / path.relative_to(_SOURCE)
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(path, copy)
    manifest["files"].append("server")
    (folder / "package.json").write_text(json.dumps(manifest, indent=2), "utf-8")
    run(
        "node",
        *(_SOURCE / "node_modules/@vscode/vsce/vsce", "package", "--target", target.name, "--out", archive),
        # The search for secrets would read every library, and take longer than all else.
        *("--allow-package-all-secrets", "--allow-package-env-file"),
        cwd=folder,
        SOURCE_DATE_EPOCH=str(EPOCH),
    )

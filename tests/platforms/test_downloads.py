"""What the downloads hold, and what only they can get wrong. test_platforms.py runs the product in them."""

import json
import os
import re
import subprocess
import zipfile

import pytest

from bundle import ROOT, inputs, lock
from bundle.clients import BuildError
from bundle.licences import gather_licences
from bundle.targets import TARGETS
from lenient_server import __version__


@pytest.fixture(params=["native", "wine"])
def download(request, download_of):
    return download_of(request.param)


def files(folder):
    """But for Neovim's plugin, which only the archive has."""
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path for name, path in found.items() if not name.startswith("editors/")}


def test_a_helper_process_repairs_a_text_and_nothing_is_written(download):
    row = json.dumps({"code": "class A { List<String> names = new ArrayList<>() }"}).encode()
    done = subprocess.run(
        [*download.command, "batch", "-", "--column", "code"], input=row, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    record = json.loads(done.stdout)
    assert "ArrayList<>();" in record["repaired"]
    assert "java.util.ArrayList" in record["imports"]
    # Root may write anywhere, so the folder's mode alone shows nothing.
    with zipfile.ZipFile(download.vsix) as vsix:
        packed = {name.removeprefix("extension/server/") for name in vsix.namelist()}
    assert set(files(download.folder)) <= packed


def test_the_extension_holds_the_same_program(download):
    with zipfile.ZipFile(download.vsix) as vsix:
        platform = re.search(r'TargetPlatform="(.+?)"', vsix.read("extension.vsixmanifest").decode())[1]
        assert download.vsix.stem == f"lenient-java-{platform}"
        for name, path in files(download.folder).items():
            entry = vsix.getinfo(f"extension/server/{name}")
            assert vsix.read(entry) == path.read_bytes(), name
            if not TARGETS[platform].is_windows:
                assert entry.external_attr >> 16 & 0o100 == path.stat().st_mode & 0o100, name


def test_the_archive_has_neovims_plugin(download):
    assert (download.folder / "editors" / "neovim" / "lsp" / "lenient_java.lua").is_file()


def test_each_module_is_compiled_for_good(download):
    sources = list(download.folder.rglob("*.py"))
    assert len(sources) > 500
    for source in sources:
        (compiled,) = source.parent.glob(f"__pycache__/{source.stem}.*.pyc")
        # The flag for bytecode that is used whatever its source's time is.
        assert compiled.read_bytes()[4] == 1


def test_each_package_has_its_licence(download):
    pins = lock.locked(TARGETS[download.vsix.stem.removeprefix("lenient-java-")])
    names = {pin.spec.partition("=")[0].replace("-", "_") for pin in pins.conda + pins.wheels}
    folders = [path for path in (download.folder / "licenses").iterdir() if path.is_dir() and files(path)]
    assert names - {folder.name.rpartition("-")[0] for folder in folders} == {"libsqlite"}
    assert "SQLite is in the public domain" in (download.folder / "licenses" / "README.txt").read_text()
    assert "The API index" in (download.folder / "NOTICE").read_text("utf-8")


def test_the_native_program_starts_through_links(download_of, tmp_path):
    (program,) = download_of("native").command
    if os.name == "posix":
        (tmp_path / "absolute").symlink_to(program)
        (program := tmp_path / "relative").symlink_to("absolute")
    assert subprocess.check_output([program, "--version"], text=True) == f"lenient-java {__version__}\n"


@pytest.mark.parametrize("name", TARGETS)
def test_the_lock_has_each_dependency_by_checksum(name):
    pins = lock.locked(TARGETS[name])
    assert all(re.fullmatch(r"[\w.=-]+ [0-9a-f]{64}", " ".join(pin)) for pin in pins.conda + pins.wheels)
    assert {"python", "libsqlite", "numpy", "pygls"} <= {
        pin.spec.partition("=")[0] for pin in pins.conda + pins.wheels
    }


def test_a_new_dependency_asks_for_a_new_lock(monkeypatch):
    monkeypatch.setattr(lock, "_dependencies", lambda: ["numpy"])
    with pytest.raises(BuildError, match=r"python -m bundle\.lock"):
        lock.locked(TARGETS["linux-x64"])


def test_a_package_with_another_checksum_is_refused(monkeypatch, tmp_path):
    def fetch(target, *arguments):
        (tmp_path / "conda").mkdir()
        for pin in lock.locked(target).conda:
            (tmp_path / "conda" / f"{pin.spec.replace('=', '-')}.conda").write_text("something else")

    monkeypatch.setattr(inputs, "CACHE", tmp_path)
    monkeypatch.setattr(inputs, "conda_create", fetch)
    with pytest.raises(BuildError, match="does not have the checksum"):
        inputs.conda_packages(TARGETS["linux-x64"], tmp_path / "unpacked")


def test_a_library_with_no_licence_stops_the_build(tmp_path):
    (tmp_path / "bare-1.0.dist-info").mkdir()
    with pytest.raises(BuildError, match=r"bare-1\.0 would be shipped"):
        gather_licences([], tmp_path, tmp_path)


def test_the_extension_and_the_changelog_have_the_packages_version():
    for name in ("package.json", "package-lock.json"):
        assert json.loads((ROOT / "editors" / "vscode" / name).read_text("utf-8"))["version"] == __version__
    assert f"\n## {__version__}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")


def test_the_workflow_builds_every_target():
    workflow = (ROOT / ".github" / "workflows" / "release.yml").read_text()
    assert re.findall(r"\{ target: ([\w-]+),", workflow) == list(TARGETS)

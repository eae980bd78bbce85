"""A folder gives the files that git would list."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from lenient_server.cli.inputs import discovery

FOLDERS = ["", "a", "a/a", "a/b", "a/b/c", "b", "b/a"]
globs = st.sampled_from(
    ["*", "**", "a", "b", "c", "?", "[ab]", "[!a]*", "*.java", "A.java", "B*", "\\A.java"]
)
patterns = st.tuples(
    st.sampled_from(["", "", "!", "/", "!/", "#"]),
    st.lists(globs, min_size=1, max_size=3).map("/".join),
    st.sampled_from(["", "", "/", " "]),
).map("".join)


@pytest.fixture(scope="module")
def repository(need, tmp_path_factory):
    need(shutil.which("git"), "git")
    root = tmp_path_factory.mktemp("repository")
    subprocess.run(["git", "init", "--quiet", root], check=True)
    for folder in FOLDERS:
        (root / folder).mkdir(exist_ok=True)
        for name in ("A.java", "B.java"):
            (root / folder / name).touch()
    return root


@given(outer=st.lists(patterns, max_size=5), inner=st.lists(patterns, max_size=2))
@example(outer=["*", "!*/", "!*.java"], inner=[])
@example(outer=["/*", "!/a", "/a/*", "!/a/b"], inner=[])
@example(outer=["A.java", "!a/"], inner=["b/**", "!b/B.java"])
def test_gitignore_agrees_with_git(repository, outer, inner):
    (repository / ".gitignore").write_text("\n".join(outer))
    (repository / "a" / ".gitignore").write_text("\r\n".join(inner))
    listing = ["git", "-c", f"core.excludesFile={os.devnull}", "ls-files", "--others", "--exclude-standard"]
    listed = subprocess.check_output([*listing, "*.java"], cwd=repository, text=True).split()
    found = [Path(each.path) for each in discovery.find([str(repository)]) if not each.skipped]
    assert sorted(path.relative_to(repository).as_posix() for path in found) == sorted(listed)


@pytest.mark.parametrize("is_repository", [True, False])
def test_a_package_named_like_an_ignored_folder_is_read(is_repository, need, tmp_path):
    need(shutil.which("git"), "git")
    (tmp_path / ".gitignore").write_text("[z-a]\nbuild/\n")
    tracked, untracked = "src/acme/build/A.java", ["build/B.java"] + ["src/acme/build/C.java"] * is_repository
    for name in (tracked, *untracked):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("package acme.build;" if name.startswith("src") else "")
    if is_repository:
        subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
        subprocess.run(["git", "add", "--force", tracked], cwd=tmp_path, check=True)
    assert [each.path for each in discovery.find([str(tmp_path)])] == [str(tmp_path / tracked)]

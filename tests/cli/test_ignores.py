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

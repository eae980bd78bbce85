"""Lists what a folder or an archive holds, in a stable order, with the archives in it opened."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lenient_server.cli.console import InputError, reason
from lenient_server.cli.inputs import archives, ignores
from lenient_server.cli.inputs.archives import Location

_SUFFIXES = {".java": ".java", ".java.txt": ".java", ".jsh": ".jsh"}


class Entry(NamedTuple):
    """`parts` are the names from the listed folder down. An archive counts as a folder."""

    parts: tuple[str, ...]
    location: Location
    is_folder: bool = False
    failure: str = ""


def java_name(name: str) -> str | None:
    """The name that javac would need, such as `A.java` for `A.JAVA`. None where it is no Java file's."""
    for suffix, proper in _SUFFIXES.items():
        if name.lower().endswith(suffix):
            return name[: -len(suffix)] + proper
    return None


def _is_litter(name: str) -> bool:
    """macOS keeps each file's attributes in a `._` file of the same name."""
    return name in (".git", "__MACOSX") or name.startswith("._")


def in_folder(root: Path) -> Iterator[Entry]:
    """Less what git ignores. In an ignored folder, that is all that it does not track."""
    tracked = ignores.Tracked()
    stack = [(Entry((), (str(root),), is_folder=True), ignores.rules_above(root), False)]
    while stack:
        entry, rules, is_hidden = stack.pop()
        if not entry.is_folder:
            yield from _with_members(entry, _Budget())
            continue
        folder = Path(entry.location[0])
        try:
            with os.scandir(folder) as listing:
                children = {child.name: child for child in listing}
        except OSError as error:
            yield entry._replace(failure=reason(error))
            continue
        yield entry
        if ".git" in children:
            rules = []  # As in git, a nested repository answers to its own rules alone.
        if ".gitignore" in children:
            rules = rules + ignores.rules_in(folder)
        for name, child in sorted(children.items(), reverse=True):
            is_folder = child.is_dir(follow_symlinks=False)
            hides = is_hidden or bool(rules and ignores.is_ignored(folder / name, is_folder, rules))
            if _is_litter(name) or (hides and not is_folder and not java_name(name)):
                continue
            if hides and not tracked.has(folder / name, in_ignored_folder=is_hidden):
                continue
            if is_folder or not _is_special(child):
                stack.append((Entry((*entry.parts, name), (child.path,), is_folder), rules, hides))


def _is_special(child: os.DirEntry[str]) -> bool:
    """A pipe or a device, which reading would wait for, or a link to nothing."""
    try:
        return not child.is_file() and not child.is_dir()
    except OSError:
        return False  # Reading it fails for the same reason, which is then reported in its turn.


def in_archive(path: str) -> Iterator[Entry]:
    return _members(Entry((), (path,)), _Budget())


@dataclass
class _Budget:
    size: int = 0
    entries: int = 0

    def spend(self, size: int, entries: int) -> None:
        self.size += size
        self.entries += entries
        if self.size > archives.MAX_TOTAL_BYTES or self.entries > archives.MAX_ENTRIES:
            limits = f"{archives.MAX_TOTAL_BYTES // 1_000_000:,} MB or {archives.MAX_ENTRIES:,} entries"
            raise InputError(f"unpacks to more than the limit of {limits}")


def _with_members(entry: Entry, budget: _Budget) -> Iterator[Entry]:
    return _members(entry, budget) if archives.is_archive(entry.parts[-1]) else iter([entry])


def _members(archive: Entry, budget: _Budget) -> Iterator[Entry]:
    try:
        budget.spend(0, 1)
        infos = {info.filename: info for info in archives.opened(archive.location).infolist()}
        wanted = [info for name, info in infos.items() if java_name(name) or archives.is_archive(name)]
        # zipfile never gives more of a member than its stated size.
        budget.spend(sum(info.file_size for info in wanted), len(infos))
    except (InputError, OSError) as error:
        yield archive._replace(failure=reason(error))
        return
    yield archive._replace(is_folder=True)
    for parts, name in sorted((_names(name), name) for name in infos):
        if parts and not any(map(_is_litter, parts)):
            member = Entry((*archive.parts, *parts), (*archive.location, name), name.endswith(("/", "\\")))
            yield from [member] if member.is_folder else _with_members(member, budget)


def _names(member: str) -> tuple[str, ...]:
    """Some Windows programs write backslashes. No member's path leads out of its archive."""
    return tuple(name for name in member.replace("\\", "/").split("/") if name not in ("", ".", ".."))

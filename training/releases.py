"""Writes how the JDK's API differed in each older release, from `lib/ct.sym` of the JDK 25 in JDK25_HOME."""

import argparse
import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

from lenient_core.classpath.classfile import ClassFile, class_name
from lenient_core.classpath.encoding import encode
from lenient_core.classpath.releases import (
    HISTORY,
    NEWEST,
    OLDEST,
    Difference,
    History,
    member_key,
    write_history,
)
from lenient_core.classpath.signatures import ClassInfo, MemberInfo, package_of
from training.index.jdk import entries_of, is_preview, read_module


def _versions(symbols: ZipFile) -> tuple[dict[str, dict[int, ClassInfo]], dict[int, set[str]]]:
    """Each class as each release has it without previews, and the packages that each release exports."""
    classes: dict[str, dict[int, ClassInfo]] = defaultdict(dict)
    exported: dict[int, set[str]] = defaultdict(set)
    for _, match in sorted(entries_of(symbols), key=lambda entry: entry[1]["name"]):
        releases, file = [int(digit, 36) for digit in match["releases"]], ClassFile(symbols.read(match[0]))
        if "incubator" in match["module"]:
            continue
        if match["name"] == "module-info":
            for release in releases:
                exported[release].update(read_module(file).packages)
        elif (name := class_name(match["name"] + ".class")) and not is_preview(file, file.attributes):
            file.declarations = [one for one in file.declarations if not is_preview(file, one.attributes)]
            info, outer = file.read(f"jdk/{match['module']}"), name.rpartition(".")[0]
            # An outer class sorts first, and its preview takes in the classes inside it.
            is_nested = "$" in match["name"]
            classes[name].update((one, info) for one in releases if not is_nested or one in classes[outer])
    # Java 8 has no modules, and `ct.sym` holds only the packages that it shows.
    exported[OLDEST] = {package_of(name) for name, versions in classes.items() if OLDEST in versions}
    return classes, exported


def _changed_previews(symbols: ZipFile) -> list[str]:
    """The top-level classes that were a preview in an older release, and then had what they lack now."""
    previews: set[str] = set()
    older: dict[str, set[tuple[str, str]]] = defaultdict(set)
    newest: set[tuple[str, str]] = set()
    for _, match in sorted(entries_of(symbols), key=lambda entry: entry[1]["name"]):
        name, outermost = class_name(match["name"] + ".class"), match["name"].partition("$")[0]
        file, releases = ClassFile(symbols.read(match[0])), {int(one, 36) for one in match["releases"]}
        if name and "$" not in match["name"] and is_preview(file, file.attributes):
            previews.add(outermost)
        if name and match["name"] != "module-info":
            parts = {(name, key) for key in ("", *_members(file.read("")))}
            (newest if NEWEST in releases else older[outermost]).update(parts)
    return sorted(one.replace("/", ".") for one in previews if not older[one] <= newest)


def _withdrawn_members(symbols: ZipFile, classes: dict[str, dict[int, ClassInfo]]) -> dict[str, str]:
    """Each class that is no preview, encoded with those members that were one and are gone."""
    found: dict[str, dict[str, MemberInfo]] = defaultdict(dict)
    for _, match in entries_of(symbols):
        name, data = class_name(match["name"] + ".class") or "", symbols.read(match[0])
        if b"PreviewFeature" in data and NEWEST in classes.get(name, ()):
            file, now = ClassFile(data), _members(classes[name][NEWEST])
            file.declarations = [one for one in file.declarations if is_preview(file, one.attributes)]
            found[name] |= {key: one for key, one in _members(file.read("")).items() if key not in now}
    infos = {name: ClassInfo(name, "used") for name in sorted(found) if found[name]}
    for name, info in infos.items():
        for member in found[name].values():
            info.add(member)
    return {name: encode(info) for name, info in infos.items()}


def _members(info: ClassInfo) -> dict[str, MemberInfo]:
    members = (one for overloads in info.members.values() for one in overloads)
    return {member_key(one): one._replace(param_names=()) for one in members}


def _difference(old: ClassInfo, newest: ClassInfo | None) -> Difference | None:
    then, now = _members(old), _members(newest) if newest else {}
    header = replace(old, members={}, exact=True)
    lacks = [key for key, member in now.items() if then.get(key) != member]
    changed = [member for key, member in then.items() if now.get(key) != member]
    if newest and not lacks and not changed and _header(old) == _header(newest):
        return None
    for member in changed:
        header.add(member)
    return Difference(header, lacks)


def _header(info: ClassInfo) -> object:
    return info.kind, info.variables, info.supers, info.final, info.permits, info.targets


def _differences(versions: dict[int, ClassInfo]) -> Iterator[tuple[list[int], Difference]]:
    by_version: dict[ClassInfo, list[int]] = defaultdict(list)
    for release, info in sorted(versions.items()):
        by_version[info].append(release)
    for info, releases in by_version.items():
        if difference := _difference(info, versions.get(NEWEST)):
            yield releases, difference


def history_of(home: Path) -> History:
    with ZipFile(home / "lib/ct.sym") as symbols:
        classes, exported = _versions(symbols)
        previews, withdrawn = _changed_previews(symbols), _withdrawn_members(symbols, classes)
    if NEWEST not in exported:
        raise OSError(f"{home} is not a JDK {NEWEST}")
    history, every = History({}, {}, {}, previews, withdrawn), list(range(OLDEST, NEWEST + 1))
    packages: dict[str, set[int]] = defaultdict(set)
    for name, versions in sorted(classes.items()):
        package = package_of(name)
        present = [one for one in every if one in versions and package in exported[one]]
        if not present:
            continue
        packages[package].update(present)
        if present != every:
            history.classes[name] = present
        # What has left the JDK under a name that a library may take, as JAXB has, is left to the index.
        if package in exported[NEWEST] or name.startswith("java."):
            for releases, difference in _differences({one: versions[one] for one in present}):
                history.add_difference(releases, difference)
    history.packages.update((name, sorted(some)) for name, some in packages.items() if len(some) < len(every))
    for name, present in list(history.classes.items()):
        if present == history.packages.get(package_of(name)):
            del history.classes[name]
    return history


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=HISTORY)
    out = parser.parse_args().out
    write_history(out, history_of(Path(os.environ["JDK25_HOME"])))
    print(f"{out}: {out.stat().st_size} bytes")


if __name__ == "__main__":
    main()

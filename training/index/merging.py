"""Makes one class of all the descriptions of each, and chooses the classes to keep."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from lenient_core.classpath.encoding import decode, encode
from lenient_core.classpath.index import Frequencies
from lenient_core.classpath.signatures import ClassInfo, MemberInfo, package_of
from lenient_core.guess.namespaces import in_namespace, namespace_of
from training.index.coordinates import is_bundle, published

_INTERNAL = re.compile(
    r"\b(?:internal|shaded|thirdparty|repackaged|devtools|aspectj\.(?!lang)|lombok\.[a-df-z])"
)


def merged(descriptions: Iterable[ClassInfo]) -> dict[str, ClassInfo]:
    """Pasted code may be of any age, so a class keeps the members that its older versions had.

    The newest description of a class must come first.
    """
    classes: dict[str, ClassInfo] = {}
    for info in descriptions:
        first = classes.setdefault(info.name, info)
        if first is info or first.exact:
            continue
        if is_bundle(first.library) and info.library:
            first.library = info.library
        for name, overloads in info.members.items():
            known = set(map(_erased, first.members.get(name, ())))
            for member in overloads:
                if _erased(member) not in known:
                    first.add(member._replace(abstract=False))
    for info in list(classes.values()):
        if namespace_of(info.name) == info.name.partition(".")[0]:
            for namespace in ("javax", "jakarta"):
                name = in_namespace(info.name, namespace)
                if name not in classes:
                    classes[name] = decode(name, in_namespace(encode(info), namespace))
                    classes[name].library = ""
    return classes


def _erased(member: MemberInfo) -> tuple[str, ...] | None:
    return None if member.params is None else tuple(param.label for param in member.params)


def worth_keeping(classes: Mapping[str, ClassInfo], popularity: Frequencies) -> list[ClassInfo]:
    """The JDK, what the corpus uses, the rest of what is not internal, and all their supertypes."""

    def is_wanted(name: str) -> bool:
        return bool(package_of(name)) and (name in popularity or not _INTERNAL.search(package_of(name)))

    kept = {name: info for name, info in classes.items() if info.exact or (info.public and is_wanted(name))}
    queue = list(kept.values())
    for info in queue:
        for parent in info.supers:
            if parent.name in classes and parent.name not in kept:
                kept[parent.name] = classes[parent.name]
                queue.append(classes[parent.name])
    return queue


def split_versions(classes: Iterable[ClassInfo]) -> dict[str, Frequencies]:
    """Corrects each class's `library` and takes the version off it. Gives the index's table of versions."""
    libraries: dict[str, dict[str, str]] = defaultdict(dict)
    for info in classes:
        info.library, version = published(info.name, info.library)
        if version:
            libraries[info.library][info.name] = version
    table: dict[str, Frequencies] = {}
    for library, versions in libraries.items():
        [(usual, _)] = Counter(versions.values()).most_common(1)
        table[library] = {usual: 1}
        table |= {name: {version: 1} for name, version in versions.items() if version != usual}
    return table

"""The index's tables of what exists: packages, their classes, and the JDK's modules."""

from collections import defaultdict
from collections.abc import Mapping

from lenient_core.classpath.index import Frequencies
from lenient_core.classpath.signatures import ClassInfo, package_of, simple_name
from training.index.jdk import Module


def is_offered(info: ClassInfo) -> bool:
    """Whether to suggest the class. One that the JDK no longer exports is only recognised."""
    return info.public and (info.exact or not info.library.startswith("jdk/"))


def package_table(classes: Mapping[str, ClassInfo], popularity: Frequencies) -> dict[str, Frequencies]:
    table: dict[str, dict[str, float]] = defaultdict(dict)
    for name in sorted(classes, key=lambda name: (-popularity.get(name, 0), name)):
        package, info = name.rpartition(".")[0], classes[name]
        # A few of the JDK's old packages have capitals in their names, as `org.omg.CORBA` does.
        if package == package_of(name) or (info.library.startswith("jdk/") and package not in classes):
            row = table[package]
            if is_offered(info):
                row[simple_name(name)] = round(popularity.get(name, 0))
    return {package: row for package, row in table.items() if package}


def module_tables(modules: Mapping[str, Module]) -> dict[str, dict[str, Frequencies]]:
    def packages(name: str) -> set[str]:
        return set(modules[name].packages).union(*map(packages, modules[name].passes_on))

    return {
        "module": {package: {name: 1} for name, module in modules.items() for package in module.packages},
        "exports": {name: dict.fromkeys(sorted(packages(name)), 1) for name in modules},
    }

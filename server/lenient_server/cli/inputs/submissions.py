"""Tells whose a file is where a course site has put many students' files in one folder."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from lenient_core.syntax.incremental import MAX_CHARACTERS
from lenient_server.cli.console import InputError
from lenient_server.cli.inputs import archives
from lenient_server.cli.inputs.listing import Entry, java_name
from lenient_server.uploads import Upload, declared_classes, upload_named

_SEPARATORS = "_- "


def uploads(files: Iterable[Entry]) -> dict[tuple[str, ...], Upload]:
    """By their `parts`, the files whose names were changed to say who sent them."""
    found: dict[tuple[str, ...], Upload] = {}
    # In no site's pattern, such as `ann_Grades.java`. These count where two of a folder hide the same name.
    others: dict[tuple[str, ...], dict[tuple[str, ...], Upload]] = defaultdict(dict)
    for entry in files:
        name = java_name(entry.parts[-1]) or entry.parts[-1]
        if not any(separator in name for separator in _SEPARATORS + "("):
            continue
        stem = name.removesuffix(".java")
        classes = _classes(entry) if stem != name else []
        if stem in classes:
            continue
        if upload := upload_named(name):
            found[entry.parts] = upload
        copy = upload or Upload("", name)
        if not copy.author and (
            owned := next(_around_a_class(copy.name.removesuffix(".java"), classes), None)
        ):
            others[entry.parts[:-1]][entry.parts] = owned._replace(version=copy.version)
    for folder in others.values():
        if len({upload.name for upload in folder.values()}) < len(folder):
            found |= folder
    return found


def _classes(entry: Entry) -> list[str]:
    try:
        return declared_classes(archives.read(entry.location, MAX_CHARACTERS).decode(errors="replace"))
    except (InputError, OSError):
        return []  # It is reported when its turn comes to be read.


def _around_a_class(stem: str, classes: list[str]) -> Iterator[Upload]:
    for name in classes:
        for separator in _SEPARATORS:
            for author in (stem.removesuffix(separator + name), stem.removeprefix(name + separator)):
                if author != stem and author.strip(_SEPARATORS + "."):
                    yield Upload(author.strip(_SEPARATORS), f"{name}.java")

"""Which release of Java a text is judged by."""

from lenient_core.classpath.index import Index, shipped_index
from lenient_core.classpath.project import Project
from lenient_core.classpath.releases import NEWEST, ReleaseIndex, index_of, preview_index
from lenient_core.semantics.types import Classes


def index_for(project: Project | None, chosen: int | None, *, exact: bool) -> Index:
    """Where no release is set, guesses may also draw on what only older ones had. Android has its own API."""
    if project and project.setup.is_android:
        return shipped_index()
    release = project.release if project else chosen
    if exact and not release and project and project.setup.has_older_previews:
        return preview_index()
    return index_of(release or NEWEST) if release or exact else shipped_index()


def release_of(table: Classes) -> int:
    of_index = table.index.release if isinstance(table.index, ReleaseIndex) else NEWEST
    return (table.project.release if table.project else None) or of_index

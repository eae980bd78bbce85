"""Says how much a check passed over, why, and what would mend that."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from lenient_server.visible import visible

if TYPE_CHECKING:
    from lenient_core.checks.unchecked import Unchecked

_MOST_NAMED = 3
_WHY = {
    "library": "not on this machine",
    "source": "cannot be read",
    "language": "not Java",
    "generator": "not generated yet",
    "build": "not clear from the build",
    "layout": "not found",
    "limit": "past a limit",
}


def explained(unchecked: Sequence[Unchecked], where: str = "") -> list[str]:
    """A headline, and a line for each kind of cause with its remedy. Nothing if all was checked."""
    groups: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for one in unchecked:
        groups[one.kind, one.remedy][one.subject] += one.uses
    total = sum(one.uses for one in unchecked)
    uses = "1 use of a class" if total == 1 else f"{total:,} uses of classes"
    lines = [f"Not checked{where}: {uses} that cannot be seen."] if total else []
    for (kind, remedy), subjects in sorted(groups.items(), key=lambda group: -group[1].total()):
        named = ", ".join(subject for subject, _ in subjects.most_common(_MOST_NAMED))
        more = f" and {len(subjects) - _MOST_NAMED:,} more" if len(subjects) > _MOST_NAMED else ""
        advice = remedy[0].upper() + remedy[1:]
        lines.append(visible(f"  {subjects.total():,} {_WHY[kind]}: {named}{more}. {advice}."))
    return lines

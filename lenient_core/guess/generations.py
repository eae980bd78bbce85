"""Libraries whose generations have packages of their own, and seldom mix in one text."""

import re
from collections.abc import Collection, Iterable, Mapping

_FAMILIES = (
    ("com.amazonaws.", "software.amazon.awssdk.", "org.jets3t."),
    ("org.codehaus.jackson.", "com.fasterxml.jackson.", "tools.jackson."),
    ("org.apache.commons.httpclient.", "org.apache.http.", "org.apache.hc."),
    ("com.squareup.okhttp.", "okhttp3."),
    ("org.apache.commons.lang.", "org.apache.commons.lang3."),
    ("org.apache.commons.collections.", "org.apache.commons.collections4."),
    ("org.apache.log4j.", "org.apache.logging.log4j."),
    ("org.junit.", "org.junit.jupiter.", "org.testng."),
    # These go with any generation of JUnit.
    ("org.junit.platform.",),
    ("org.junit.vintage.",),
    ("retrofit.", "retrofit2."),
    ("rx.", "io.reactivex.", "io.reactivex.rxjava3."),
)
_FAMILY_OF = {prefix: family for family in _FAMILIES for prefix in family}
_PREFIX = re.compile("|".join(map(re.escape, sorted(_FAMILY_OF, key=len, reverse=True))))
# AWS's generations mostly name their data classes alike, and the index has only a sample of each.
_SHARED = re.compile(r"\.services?\.(?:\w+\.)?model\.")


def _generation(name: str) -> str | None:
    match = _PREFIX.match(name)
    return match[0] if match else None


def generations_shown(certain: Iterable[str], choices: Iterable[Collection[str]]) -> set[str]:
    """Those of the `certain` names, and of each name whose `choices` all lie in one generation."""
    shown = set(map(_generation, certain))
    for names in choices:
        generations = {None if _SHARED.search(name) else _generation(name) for name in names}
        if len(generations) == 1:
            shown |= generations
    return set(filter(None, shown))


def agreeing(names: Mapping[str, float], shown: set[str]) -> dict[str, float]:
    """Of namesakes with their popularity, all but those of a generation other than the one shown.

    A class that the shown generation lacks stays, as JUnit 4's `RunWith` does beside JUnit 5. The first of
    the shown generation inherits the popularity of those that go, since it does their job.
    """
    available = shown & set(map(_generation, names))

    def agrees(name: str) -> bool:
        generation = _generation(name)
        if generation is None or generation in shown:
            return True
        return (shown if _SHARED.search(name) else available).isdisjoint(_FAMILY_OF[generation])

    kept = {name: weight for name, weight in names.items() if agrees(name)}
    if len(kept) < len(names) and (heir := next((one for one in kept if _generation(one) in shown), None)):
        kept[heir] += sum(names.values()) - sum(kept.values())
    return kept

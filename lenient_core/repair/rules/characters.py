"""Characters that look like Java's own, or like nothing: from an input method, a web page or a slide."""

import unicodedata
from collections.abc import Iterator

from lenient_core.repair.passage import Passage
from lenient_core.repair.proposals import Proposal, Site, Wording
from lenient_core.repair.rules.rule import SURE, proposal
from lenient_core.repair.scan import occurrences
from lenient_core.syntax.kinds import ILLEGAL
from lenient_core.text.edits import Edit

# Those that Unicode's compatibility mapping leaves alone.
_GROUPS = "‐‑‒–—− - ×∗ * ÷⁄∕ / 。 . 、 , 【 [ 】 ] 〈‹ < 〉› > ∣ | ∶ : ≤ <= ≥ >= ≠ != → ->".split()
_PLAIN = {odd: plain for group, plain in zip(_GROUPS[::2], _GROUPS[1::2], strict=True) for odd in group}
_QUOTES = "\"'`"


def _plain(character: str) -> str | None:
    """What a character stands for, if anything."""
    category = unicodedata.category(character[0])
    if category[0] == "Z" or category in ("Cf", "Cc"):
        return " " * (category[0] == "Z")
    plain = _PLAIN.get(character) or unicodedata.normalize("NFKC", character)
    return (
        plain
        if plain != character and plain.isascii() and plain[0] not in _QUOTES + " " and category != "No"
        else None
    )


def look_alikes(site: Site) -> Iterator[Proposal]:
    tokens = site.tokens
    at = next(
        (at for at in (site.failure.at, site.failure.at + 1) if tokens.kinds[at : at + 1] == [ILLEGAL]), None
    )
    if at is None or (plain := _plain(tokens.texts[at])) is None:
        return
    character = tokens.texts[at]
    name = f"U+{ord(character[0]):04X} {unicodedata.name(character[0], 'control character').lower()}"
    blank = not plain.strip()
    # Odd spaces come by the hundred from one paste, and are one mistake.
    passage = Passage(tokens, at, len(tokens) - 1) if blank else Passage.line(tokens, at)
    edits = [
        Edit(passage.offset(index), passage.end(index), text)
        for index in occurrences(tokens.kinds[: passage.stop], ILLEGAL, at)
        if (text := _plain(tokens.texts[index])) is not None and not (blank and text.strip())
    ]
    if blank:
        title = "Use plain spaces" if plain else "Remove the invisible characters"
        wording = Wording("wrong-character", f"Java does not allow this invisible character, {name}", title)
    else:
        message = f"`{character}` is {name}, which only looks like `{plain}`"
        wording = Wording("wrong-character", message, f"Change `{character}` to `{plain}`")
    yield proposal(wording, at, passage.splices(edits) if blank else passage.relexed(*edits), SURE)

"""Characters that look like Java's own, or like nothing."""

import unicodedata

# Those that Unicode's compatibility mapping leaves alone.
_GROUPS = "‐‑‒–—− - ×∗ * ÷⁄∕ / 。 . 、 , 【 [ 】 ] 〈‹ < 〉› > ∣ | ∶ : ≤ <= ≥ >= ≠ != → ->".split()
_PLAIN = {odd: plain for group, plain in zip(_GROUPS[::2], _GROUPS[1::2], strict=True) for odd in group}
_QUOTES = "\"'`"


def plain_form(character: str) -> str | None:
    """What a character stands for, if anything."""
    category = unicodedata.category(character[0])
    if category[0] == "Z" or category in ("Cf", "Cc"):
        return " " if category[0] == "Z" else ""
    plain = _PLAIN.get(character) or unicodedata.normalize("NFKC", character)
    return (
        plain
        if plain != character and plain.isascii() and plain[0] not in _QUOTES + " " and category != "No"
        else None
    )

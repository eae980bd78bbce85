"""Renames a Java class in a Kotlin file, by its words alone, where they leave no doubt."""

import re
from collections.abc import Iterator

from lenient_core.text.edits import Edit

_IN_CODE = re.compile(r"""//.*|/\*|\"\"\"|'(?:\\.)?[^']*'|`[^`]*`|\w+|::|\S""")
# What matters inside a comment, a raw string and a string, by its opener.
_INSIDE = {
    "/*": re.compile(r"/\*|\*/"),
    '"""': re.compile(r'\$\{|"{3,}'),
    '"': re.compile(r'\\.|\$\{|"'),
}
_DECLARING = frozenset({"class", "fun", "interface", "object", "typealias", "val", "var"})
_KEYWORDS = _DECLARING | {"as", "in", "is", "typeof", "when"}


def _code(text: str) -> Iterator[re.Match[str]]:
    """The words and signs outside comments and strings, and those in a string's `${…}`."""
    opened, at = ["{"], 0
    while opened and (found := _INSIDE.get(opened[-1], _IN_CODE).search(text, at)):
        word, at, is_code = found[0], found.end(), opened[-1] not in _INSIDE
        if word in ("{", "${", "/*") or (is_code and word in _INSIDE):
            opened.append(word)
        elif word in ("}", "*/") or word.startswith('"'):
            opened.pop()
        if is_code and not word.startswith(("//", "/*")):
            yield found


def class_edits(text: str, package: str, old: str, new: str, *, is_in_package: bool) -> list[Edit] | None:
    """For the top-level class `old` of `package`. None if a word could mean something else, now or then."""
    code = list(_code(text))
    words = [one[0] for one in code]
    is_alias = re.search(rf"\bimport\s+\S+\s+as\s+{re.escape(old)}\b", text)
    if is_alias or "$" in old + new or new in words or new in _KEYWORDS or f"`{old}`" in words:
        return None
    qualifier = re.findall(r"\w+|\.", f"{package}.")
    is_visible, edits = is_in_package, []
    for at in (at for at, word in enumerate(words) if word == old):
        before, after = words[at - 1], "".join(words[at + 1 : at + 2])
        start = at - len(qualifier)
        if start > 0 and words[start:at] == qualifier and words[start - 1] != ".":
            if words[start - 1] == "import" and after != ".":
                is_visible = after != "as"
        elif not is_visible or before in (".", "::", *_DECLARING):
            return None
        elif before in ("(", ",", "{") and (after in (":", "=") or "enum" in words):
            # A parameter, a named argument or an enum's constant.
            return None
        edits.append(Edit(*code[at].span(), new))
    return edits

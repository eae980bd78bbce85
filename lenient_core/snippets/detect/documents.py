"""Knows by its first characters a file that some other program wrote, even if there is Java inside."""

import re

_PLAIN_TEXT = "save the code as plain text"
_STARTS = {
    r"\{\\rtf\d": f"a word processor's document (RTF), not Java source; {_PLAIN_TEXT}",
    r"%PDF-\d": f"a PDF document, not Java source; {_PLAIN_TEXT}",
    r"PK\x03\x04": f"a word processor's document or a zip archive, not Java source; {_PLAIN_TEXT}",
    r"(?i:<!doctype html|<html[\s>])": f"a web page, not Java source; {_PLAIN_TEXT}",
    r"<\?xml\s": "an XML document, not Java source",
    r"version https://git-lfs\.": "a Git LFS pointer, not Java source; `git lfs pull` fetches the file",
    r"(?:\[InternetShortcut\]\s+URL=)?https?://\S+\s*\Z": "a link, not Java source",
}
_PATTERNS = [(re.compile(rf"\s*({start})"), what) for start, what in _STARTS.items()]


def kind_of_document(text: str) -> tuple[str, int, int] | None:
    """What the text is, and the span that shows it."""
    for pattern, what in _PATTERNS:
        if match := pattern.match(text):
            return what, match.start(1), match.start(1) + len(match[1].rstrip())
    return None

"""The one way from a file's bytes to its text."""

import re
from typing import NamedTuple

BOM = "\ufeff"
# Unicode and the Windows code pages. With every encoding allowed, a short file is often taken for a rare one.
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp874", "cp932", "cp949", "cp950", "gb18030"),
    *(f"cp{number}" for number in range(1250, 1259)),
]

# Code is ASCII, and would make any file look English. Only the words with other bytes tell its code page.
_TELLING_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][0-9@-~\x80-\xff]*")
# Signs such as `°` tell nothing. With one plain word and this lead, the commonest code page then wins.
_PLAIN_WORD, _WESTERN_LEAD = b"class\n", 0.005
_LITERAL_OR_COMMENT = re.compile(rb"""(?:"[^"\n]*"|'[^'\n]*'|//[^\n]*)""")
# How the files start that are most often saved or sent as Java by mistake.
_FORMATS = {
    b"PK\x03\x04": "a word processor's document or a zip archive",
    b"\xd0\xcf\x11\xe0": "a Word document",
    b"%PDF-": "a PDF document",
    b"\xca\xfe\xba\xbe": "a compiled class",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"L\0\0\0\x01\x14\x02": "a Windows shortcut",
}


class NotTextError(ValueError):
    """Says what the bytes are instead."""


class Decoded(NamedTuple):
    """`text` has no byte-order mark, and its line ends are as they were saved."""

    text: str
    encoding: str
    is_guessed: bool


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    for start, what in _FORMATS.items():
        if data.startswith(start):
            raise NotTextError(f"{what}, not Java source, which must be saved as plain text")
    used = encoding or _detect(data)
    try:
        text = data.decode(used).removeprefix(BOM)
    except UnicodeError:
        raise NotTextError(f"not valid {used} text; name its encoding with --encoding") from None
    return Decoded(text, used, is_guessed=not encoding and not used.startswith(("ascii", "utf")))


def _detect(data: bytes) -> str:
    import chardet

    # With a NUL in its code, a file is UTF-16 or no text at all, and there every byte counts.
    is_wide = b"\0" in data and b"\0" in _LITERAL_OR_COMMENT.sub(b"", data)
    sample = data if is_wide else b"\n".join([*_TELLING_WORD.findall(data), _PLAIN_WORD])
    candidates = chardet.detect_all(
        sample,
        ignore_threshold=True,
        max_bytes=len(sample) + 1,
        include_encodings=_ENCODINGS,
        compat_names=False,
    )
    found = max(candidates, key=lambda one: one["confidence"] + _WESTERN_LEAD * (one["encoding"] == "cp1252"))
    if found["encoding"] is None:
        raise NotTextError("a binary file, not text")
    return found["encoding"]

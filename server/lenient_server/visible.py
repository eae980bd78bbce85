"""Keeps users' text from acting on a terminal."""


def visible(text: str, keep: str = "") -> str:
    """Spells out control and invisible characters, apart from those in `keep`, as `<U+001B>`."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in keep else f"<U+{ord(c):04X}>" for c in text)

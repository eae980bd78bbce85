"""Messages and titles mark code as Markdown does, but LSP shows them as plain text."""

import re

_CODE = re.compile(r"`` (.+?) ``|`([^`]+)`")


def plain(text: str) -> str:
    """Puts code in quotes of a kind that it does not hold itself."""

    def quoted(span: re.Match[str]) -> str:
        code = span[1] or span[2]
        if "'" not in code:
            return f"'{code}'"
        return f"«{code}»" if '"' in code else f'"{code}"'

    return _CODE.sub(quoted, text)

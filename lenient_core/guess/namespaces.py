"""Java EE's two namespaces: the same classes are in `javax` up to version 8 and in `jakarta` since."""

import re

_ENTERPRISE = re.compile(
    r"\b(javax|jakarta)(?=\.(?:activation|annotation\.(?:security|sql|P[or]\w+[ty]|Resources?|Generated)|batch|decorator"
    r"|ejb|el|enterprise|faces|inject|interceptor|jms|json|jws|mail|persistence|resource|security\.enterprise"
    r"|servlet|transaction(?!\.xa)|validation|websocket|ws|xml\.(?:bind|soap|ws))\b)"
)


def namespace_of(text: str) -> str | None:
    """The namespace of the first Java EE name in a text."""
    match = _ENTERPRISE.search(text)
    return match and match[1]


def in_namespace(text: str, namespace: str) -> str:
    return _ENTERPRISE.sub(namespace, text)

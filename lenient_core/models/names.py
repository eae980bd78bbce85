"""What a text says of its names, read from neighbouring tokens alone, since it may not parse."""

from collections import Counter, defaultdict

from lenient_core.syntax.kinds import NAME, PRIMITIVES, words
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import breaks_line

_AFTER_VARIABLE = words("= ; , ) : [")
_DECLARES_TYPE = words("class interface enum record")
_SORTS = dict.fromkeys(PRIMITIVES, "number") | {word: word for word in ("boolean", "char", "void", "String")}
# A common name has many uses, and the first ones tell enough.
_MOST_USES = 12


class Names:
    """The other occurrences of the names among the tokens `indices`."""

    def __init__(self, tokens: Tokens, indices: range) -> None:
        self._tokens = tokens
        wanted = {tokens.texts[index] for index in indices if tokens.kinds[index] == NAME}
        self._uses: dict[str, list[int]] = defaultdict(list)
        for index in [index for index, text in enumerate(tokens.texts) if text in wanted]:
            self._uses[tokens.texts[index]].append(index)
        self._declarations = {
            name: [(index, sort) for index in uses if (sort := self._declares(index))]
            for name, uses in self._uses.items()
        }

    def declared(self, index: int) -> str:
        """What the nearest other declaration makes of the name: `array`, `void method`, `type` and so on."""
        found = self._declarations.get(self._tokens.texts[index])
        if found is None:
            return ""
        before = [sort for at, sort in found if at < index]
        return before[-1] if before else next((f"later {sort}" for at, sort in found if at > index), "not")

    def used(self, index: int) -> str:
        """The part that the name most often plays elsewhere."""
        uses = self._uses.get(self._tokens.texts[index], [])[:_MOST_USES]
        roles = Counter(self._role(at) for at in uses if at != index)
        return max(roles, key=roles.__getitem__, default="")

    def _declares(self, index: int) -> str:
        kinds, texts = self._tokens.kinds, self._tokens.texts
        before, after = kinds[index - 1], kinds[index + 1]
        if texts[index - 1] in _DECLARES_TYPE:
            return "type"
        if before == "." and after == ";" and texts[index][0].isupper() and not texts[index].isupper():
            return "imported"
        if before == "..." or kinds[max(0, index - 2) : index] == ["[", "]"]:
            sort = "array"
        elif texts[index - 1] in _SORTS:
            sort = _SORTS[texts[index - 1]]
        elif self._ends_class_type(index - 1):
            sort = "object"
        else:
            return ""
        if after == "(":
            return "void method" if sort == "void" else "method"
        if after not in _AFTER_VARIABLE or breaks_line(self._tokens.gaps[index]):
            return ""
        return "array" if after == "[" else sort

    def _ends_class_type(self, index: int) -> bool:
        kinds, texts = self._tokens.kinds, self._tokens.texts
        while texts[index] == ">" and not self._tokens.gaps[index]:
            index -= 1
        return kinds[index] == NAME and (texts[index][0].isupper() or texts[index] == "var")

    def _role(self, index: int) -> str:
        before, after = self._tokens.kinds[index - 1], self._tokens.kinds[index + 1]
        if before in ("new", "@"):
            return before
        role = after if after in ("(", ".", "[", NAME) else "value"
        return f"member {role}" if before == "." else role

"""What passes between the parts of repair: where the parser stopped, and a change that may mend it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from lenient_core.repair.splice import Splice
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure, Parse, parse

# Stands in the tree for a name, type or value that only the author knows. No fix writes it.
PLACEHOLDER = "TODO"

UNFINISHED = "unfinished"

Parser = Callable[[Tokens], Parse | Failure]


@dataclass(frozen=True)
class Site:
    """Tokens that do not parse. `file_stem` is the file's name without `.java`, or empty."""

    tokens: Tokens
    failure: Failure
    file_stem: str = ""
    parse: Parser = parse


@dataclass(frozen=True)
class Wording:
    code: str
    message: str
    title: str


@dataclass(frozen=True)
class Proposal:
    """A change that the parser has yet to check.

    `cost` is minus the log of its probability. The mistake is shown at the tokens `start..stop`, where an
    empty range is the place of an insertion. `splices` are in order and apart. Where `wording` is missing, it
    follows from the `action` and the `text` that it writes.
    """

    action: str
    start: int
    stop: int
    text: str
    splices: tuple[Splice, ...]
    cost: float
    wording: Wording | None = None

    @property
    def leans_back(self) -> bool:
        """Whether inserted text belongs to the token before it, as punctuation does."""
        return self.action == UNFINISHED or not (self.text[:1].isalpha() or self.text == "@")


Proposer = Callable[[Site], Iterable[Proposal]]

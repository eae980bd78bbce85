"""What passes between the parts of repair: where the parser stopped, and a change that may mend it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from lenient_core.repair.splice import Splice
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure


@dataclass(frozen=True)
class Site:
    """Tokens that do not parse. `file_stem` is the file's name without `.java`, or empty."""

    tokens: Tokens
    failure: Failure
    file_stem: str = ""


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
    follows from the `action` and the `text` that it writes. A `risky` change invents text or drops real
    code, and is never applied unseen.
    """

    action: str
    start: int
    stop: int
    text: str
    splices: tuple[Splice, ...]
    cost: float
    risky: bool = False
    wording: Wording | None = None


Proposer = Callable[[Site], Iterable[Proposal]]

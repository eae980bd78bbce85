"""What passes between the parts of repair: where the parser stopped, and a change that may repair it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from lenient_core.repair.faults import Fault
from lenient_core.repair.splice import Splice
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure, Parse, parse

# Stands for a name, type or value that is yet to be found, or that only the author knows. No fix writes it.
PLACEHOLDER = "TODO"
# The actions that drop code from the tree, and are never offered as a fix.
SKIPS = ("skip", "cut")

Parser = Callable[[Tokens], Parse | Failure]


@dataclass(frozen=True)
class Site:
    """Tokens that do not parse. `file_stem` is the file's name without `.java`, or empty."""

    tokens: Tokens
    failure: Failure
    file_stem: str = ""
    parse: Parser = parse


@dataclass(frozen=True)
class Proposal:
    """A change that the parser has yet to check.

    The mistake is shown at the tokens `start..stop`, where an empty range is the place of an insertion.
    `splices` are in order and apart. A rule names its `fault`, with the `details` that the words need.
    Otherwise the fault follows from the `action` and the `text` that it writes.
    """

    action: str
    start: int
    stop: int
    text: str
    splices: tuple[Splice, ...]
    cost: float
    fault: Fault | None = None
    details: Mapping[str, str] = field(default_factory=dict)

    @property
    def leans_back(self) -> bool:
        """Whether inserted text belongs to the token before it, as punctuation does."""
        return self.action in ("unfinished", "while") or not (self.text[:1].isalpha() or self.text == "@")


Proposer = Callable[[Site], Iterable[Proposal]]


def remedy(
    fault: Fault, shown: int | range, splices: Iterable[Splice], cost: float, **details: str
) -> Proposal:
    """A rule's proposal. Neighbouring ones with one code are told as one mistake."""
    start, stop = (shown, shown + 1) if isinstance(shown, int) else (shown.start, shown.stop)
    return Proposal(fault.code, start, stop, "", tuple(splices), cost, fault, details)

"""Keywords in the wrong case, which the models can overlook where the code around them is odd."""

from collections.abc import Iterator

from lenient_core.repair.actions import replacement
from lenient_core.repair.costs import EVEN
from lenient_core.repair.proposals import Proposal, Site
from lenient_core.syntax import kinds as k
from lenient_core.syntax.segmenter import starts_line


def miscased_keyword(site: Site) -> Iterator[Proposal]:
    """One that starts a line is left out, since it is as likely a class's name after a lost `;`."""
    tokens, at = site.tokens, site.failure.at
    word = tokens.texts[at].lower()
    if tokens.kinds[at] == k.NAME and word in k.KEYWORDS and not starts_line(tokens, at):
        yield replacement("respell", tokens, at, at + 1, word, EVEN)

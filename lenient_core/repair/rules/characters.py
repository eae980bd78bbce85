"""Characters that look like Java's own, or like nothing: from an input method, a web page or a slide."""

import unicodedata
from collections.abc import Iterator

from lenient_core.repair.costs import CERTAIN
from lenient_core.repair.faults import Fault
from lenient_core.repair.lookalikes import plain_form
from lenient_core.repair.proposals import Proposal, Site, remedy
from lenient_core.repair.rules.passage import Passage
from lenient_core.repair.scan import occurrences
from lenient_core.syntax.kinds import ILLEGAL
from lenient_core.text.edits import Edit


def look_alikes(site: Site) -> Iterator[Proposal]:
    tokens = site.tokens
    at = next(
        (at for at in (site.failure.at, site.failure.at + 1) if tokens.kinds[at : at + 1] == [ILLEGAL]), None
    )
    if at is None or (plain := plain_form(tokens.texts[at])) is None:
        return
    character = tokens.texts[at]
    name = f"U+{ord(character[0]):04X} {unicodedata.name(character[0], 'control character').lower()}"
    blank = not plain.strip()
    # Odd spaces come by the hundred from one paste, and are one mistake.
    passage = Passage(tokens, at, len(tokens) - 1) if blank else Passage.line(tokens, at)
    edits = [
        Edit(passage.offset(index), passage.end(index), text)
        for index in occurrences(tokens.kinds[: passage.stop], ILLEGAL, at)
        if (text := plain_form(tokens.texts[index])) is not None and not (blank and text.strip())
    ]
    fault = Fault.LOOK_ALIKE if not blank else Fault.ODD_SPACE if plain else Fault.INVISIBLE
    splices = passage.splices(edits) if blank else passage.relexed(*edits)
    yield remedy(fault, at, splices, CERTAIN, new=plain, character=name)

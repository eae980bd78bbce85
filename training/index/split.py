"""Which repositories the index counts, which TypeFix learns from, and which fit the weights of the two.

TypeFix trains on the split `train`. The index counts that and `weigh`. The weights must be fitted on code
that neither has seen, so they take `held-out` and `weigh`, with an index that has counted only `train`.
"""

import re
from pathlib import Path

from training.sources import REPOSITORIES, Source, listed_repositories, listed_sources

# The shared corpus has few long-lived programs, and few older libraries.
_MORE_REPOSITORIES = Path(__file__).parent.parent / "typefix" / "repositories.tsv"
_EXAMPLES = re.compile(
    r"tutorial|example|sample|demo|exercise|quickstart|course|intro|interview|hackerrank|packt|mkyong|bonigarcia"
    r"|journaldev|javasrc|thinkjava|inaction|swing-tips|commonsguy|platform_development|jimseeker",
    re.IGNORECASE,
)


def sources(clones: Path, *splits: str) -> list[Source]:
    return [
        source
        for listing in (REPOSITORIES, _MORE_REPOSITORIES)
        for source in listed_sources(clones, listing)
        if listed_repositories(listing)[source.name]["split"] in splits
    ]


def is_examples(repository: str) -> bool:
    """Whether it has the small programs of a book or a tutorial, which are most like pasted code."""
    return bool(_EXAMPLES.search(repository))

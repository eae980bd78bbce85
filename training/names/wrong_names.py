"""Makes the wrong name that an author might have written for a right one."""

import random
import string
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher

from lenient_core.guess.names.likeness import stems
from lenient_core.guess.words import sub_words
from training.names.renamings import Renaming

# A pair of sub-words is related where so many repositories have replaced one with the other.
_FEWEST_REPOSITORIES = 2


def related_words(renamings: Sequence[Renaming]) -> dict[str, list[str]]:
    seen: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for one in renamings:
        lost, added = stems(one.old) - stems(one.new), stems(one.new) - stems(one.old)
        if len(lost) == len(added) == 1:
            seen[min(lost), min(added)].add(one.repository)
            seen[min(added), min(lost)].add(one.repository)
    related: dict[str, list[str]] = {}
    for (word, other), repositories in sorted(seen.items()):
        if len(repositories) >= _FEWEST_REPOSITORIES:
            related.setdefault(word, []).append(other)
    return related


def spelled_like(words: Sequence[str], name: str) -> str:
    if name.isupper() and len(name) > 1:
        return "_".join(words).upper()
    joined = "".join(word.capitalize() for word in words)
    return joined if name[0].isupper() else joined[0].lower() + joined[1:]


def with_typo(name: str, chance: random.Random) -> str:
    at = chance.randrange(len(name))
    letter = chance.choice(string.ascii_uppercase if name.isupper() else string.ascii_lowercase)
    head, tail = name[:at], name[at + 1 :]
    typed = chance.choice(
        [
            head + tail,
            head + letter + tail,
            head + name[at] + letter + tail,
            head + tail[:1] + name[at] + tail[1:],
        ]
    )
    return with_typo(typed, chance) if len(typed) > 5 and chance.random() < 0.15 else typed


def in_wrong_case(name: str, chance: random.Random) -> str:
    words = sub_words(name)
    styles = [spelled_like(words, style) for style in ("aa", "Aa", "AA")]
    others = {*styles, name.lower(), name[0].swapcase() + name[1:], "_".join(words), name.replace("_", "", 1)}
    return chance.choice(sorted(others - {name}) or [name])


class Renamer:
    """Undoes, on any name, the changes of a real renaming of a name with as many sub-words."""

    def __init__(self, renamings: Sequence[Renaming]) -> None:
        self._by_size: defaultdict[int, list[tuple[tuple[str, ...], tuple[str, ...]]]] = defaultdict(list)
        self._replaced: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for one in renamings:
            old, new = sub_words(one.old), sub_words(one.new)
            if old != new:
                self._by_size[len(new)].append((new, old))
            for change, a, b, c, d in SequenceMatcher(None, new, old).get_opcodes():
                if change == "replace" and b - a == d - c == 1:
                    self._replaced[new[a]][old[c]] += 1

    def former_name(self, name: str, project_words: Sequence[str], chance: random.Random) -> str:
        """New sub-words are often the project's, so that other names in it look like the former one."""
        words = sub_words(name)
        if not self._by_size[len(words)]:
            return spelled_like(words[1:] or project_words[:1], name)
        new, old = chance.choice(self._by_size[len(words)])
        former = []
        for at, word in enumerate(old):
            is_replacement = at < len(new) and new[at] not in old
            if word in new:
                former.append(words[new.index(word)])
            elif is_replacement and word[:3] == new[at][:3]:
                former.append(_other_form(words[at], chance))
            elif is_replacement and (known := self._replaced.get(words[at])) and chance.random() < 0.6:
                former += chance.choices(list(known), list(known.values()))
            else:
                former.append(chance.choice(project_words) if chance.random() < 0.6 else word)
        return spelled_like(former, name)


def _other_form(word: str, chance: random.Random) -> str:
    plural = word.removesuffix("s") if word.endswith("s") else f"{word}s"
    shortened = word[: chance.choice((3, 4))]
    return chance.choice([plural, shortened, word.rstrip("e") + chance.choice(("ed", "ing", "er"))]) or word

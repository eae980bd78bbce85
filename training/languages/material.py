"""Texts of known languages: a repository's files by their suffixes, and its Markdown's blocks and prose."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from lenient_core.snippets.clean.fences import fenced_blocks
from training.sources import Source

JAVA, PROSE, TRACE, SHELL = "Java", "prose or output", "a stack trace or a log", "a shell command"
MARKUP, SETTINGS, GROOVY = "XML or HTML", "YAML or properties", "Groovy or a Gradle script"
# Each language's suffixes, and the other names that a fence may give it.
LANGUAGES = {
    JAVA: ("java", ""),
    PROSE: ("txt csv", "text plain plaintext output"),
    TRACE: ("log", ""),
    SHELL: ("sh bat", "bash shell console cmd powershell dockerfile"),
    MARKUP: ("xml html jsp fxml xhtml", ""),
    SETTINGS: ("yml yaml properties conf toml pro", "ini"),
    "JSON": ("json", ""),
    "SQL": ("sql", "mysql"),
    "CSS": ("css", ""),
    GROOVY: ("gradle kts groovy", ""),
    "Kotlin": ("kt", "kotlin"),
    "Scala": ("scala sbt", ""),
    "Python": ("py", "python"),
    "JavaScript": ("js ts", "javascript typescript"),
    "C, C++ or C#": ("c cpp h cs", "c++ csharp"),
    "another programming language": ("go rs rb pl lua", "rust ruby php"),
}
# What may stand among the lines of a Java snippet.
NOT_CODE = (PROSE, TRACE, SHELL, MARKUP)
_BY_TAG = {tag: language for language, tags in LANGUAGES.items() for tag in " ".join(tags).split()}
_MOST_FILES, _MOST_PAGES, _LONGEST = 200, 300, 60_000
_ENDS_AS_CODE = re.compile(r"(?m)[;{}]\s*$")
_MARKDOWN_SIGNS = re.compile(r"[*`]|^[#>\-\s]+|!?\[|\]\([^)]*\)")

Material = dict[str, list[str]]


def gather(sources: Iterable[Source]) -> Material:
    found: Material = defaultdict(list)
    for source in sources:
        for language, (names, _) in LANGUAGES.items():
            files = source.files(suffixes=tuple(f".{name}" for name in names.split()))
            texts = (text for _, text in islice(files, _MOST_FILES) if len(text) < _LONGEST)
            found[language] += (text for text in texts if language != PROSE or _is_plain(text))
        for _, page in islice(source.files(suffixes=(".md", ".markdown")), _MOST_PAGES):
            for language, text in _parts(page[:_LONGEST]):
                found[language].append(text)
    return {language: list(dict.fromkeys(filter(str.strip, found[language]))) for language in LANGUAGES}


def _is_plain(text: str) -> bool:
    """A text file, or a block that names no language, may well hold code."""
    return not _ENDS_AS_CODE.search(text) and not re.search(r"\w\.\w+\(.*\)|(?m:^\s*@)", text)


def _parts(page: str) -> Iterator[tuple[str, str]]:
    prose, at = [], 0
    for block in fenced_blocks(page):
        language = _BY_TAG.get(block.language.lower(), "" if block.language else PROSE)
        text = page[block.start : block.end]
        # Authors also mark a program's output as Java.
        if (language and _is_plain(text) == (language == PROSE)) or language not in ("", JAVA, PROSE):
            yield language, text
        prose.append(page[at : block.start])
        at = block.end
    lines = (_MARKDOWN_SIGNS.sub("", line) for line in "".join([*prose, page[at:]]).splitlines())
    yield PROSE, "\n".join(line for line in lines if line.count(" ") > 2 and _is_plain(line))

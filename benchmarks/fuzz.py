"""Fuzzes the lexer, the parser, the tree builder and the class-file reader, with libFuzzer's flags.

It needs `pip install atheris`, and takes its first class files from the JDK in JDK25_HOME.

python -m benchmarks.fuzz -max_total_time=1800
"""

import contextlib
import os
import sys
import tempfile
import zipfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["lenient_core.syntax", "lenient_core.classpath.classfile"]):
    from benchmarks.conformance import read_cases
    from lenient_core import LimitError
    from lenient_core.classpath.classfile import read_class
    from lenient_core.syntax import kinds as k
    from lenient_core.syntax.builder import build_tree
    from lenient_core.syntax.lexer import lex
    from lenient_core.syntax.parser import Failure, parse

_CASES = Path(__file__).parent.parent / "tests" / "syntax"


def check(data: bytes) -> None:
    if data.startswith(b"\xca\xfe\xba\xbe"):
        with contextlib.suppress(ValueError):
            read_class(data)
        return
    text = data.decode(errors="replace")
    tokens = lex(text)
    assert tokens.source() == text
    for snippet in (False, True):
        with contextlib.suppress(LimitError):
            parsed = parse(tokens, snippet=snippet)
            if isinstance(parsed, Failure):
                assert 0 <= parsed.since <= parsed.at < len(tokens)
            else:
                assert build_tree(parsed, tokens).source() == text


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        seeds, words = Path(folder, "seeds"), Path(folder, "words")
        seeds.mkdir()
        for number, text in enumerate(read_cases(_CASES / "valid.txt") + read_cases(_CASES / "invalid.txt")):
            (seeds / str(number)).write_text(text, encoding="utf-8")
        with zipfile.ZipFile(Path(os.environ["JDK25_HOME"], "lib", "ct.sym")) as archive:
            small = [entry for entry in archive.infolist() if 0 < entry.file_size < 1500]
            for number, entry in enumerate(small[::200]):
                (seeds / f"class{number}").write_bytes(archive.read(entry))
        words.write_text("".join(f'" {word} "\n' for word in sorted(k.KEYWORDS | k.OPERATORS | k.SEPARATORS)))
        atheris.Setup([*sys.argv, f"-dict={words}", "-timeout=20", str(seeds)], check)
        atheris.Fuzz()


if __name__ == "__main__":
    main()

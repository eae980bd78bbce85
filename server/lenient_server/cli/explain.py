"""Explain a diagnostic's code, with an example; without one, list the codes."""

import argparse
import textwrap

from lenient_server.cli.console import CLEAN, FAILED, paint, warn


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("code", nargs="?", metavar="CODE", help="such as missing-semicolon")


def run(args: argparse.Namespace) -> int:
    from difflib import get_close_matches

    from lenient_core.diagnostics.explanations import explanations

    known = explanations()
    if args.code is None:
        for one in known.values():
            print(f"{one.code:25} {one.severity:12} {one.summary}")
        return CLEAN
    if args.code not in known:
        near = "".join(f"did you mean {code}? " for code in get_close_matches(args.code, known, 1))
        warn(f"there is no code {args.code}; {near}`explain` alone lists them")
        return FAILED
    one = known[args.code]
    print(f"{paint(one.code, 'strong')} ({one.severity}): {one.summary}\n\n{textwrap.fill(one.text, 79)}")
    if one.wrong:
        print(f"\nExample:\n\n{textwrap.indent(one.wrong, '    ')}")
    if one.right != one.wrong:
        print(f"\nMended:\n\n{textwrap.indent(one.right, '    ')}")
    return CLEAN

"""Print the JSON Schema of a record, and of what the commands give with `--format json`."""

import argparse

from lenient_server.cli.console import CLEAN


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> int:
    from lenient_core.records.schema import SCHEMA

    print(SCHEMA.read_text("utf-8"), end="")
    return CLEAN

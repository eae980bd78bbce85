"""tree-sitter-java behind the least of LSP, so that it gets the same work as the servers. Text is ASCII."""

import sys

import tree_sitter_java
from tree_sitter import Language, Parser

from benchmarks.speed.framing import read_messages, write_message


def main() -> None:
    parser, text, tree = Parser(Language(tree_sitter_java.language())), b"", None
    for message in read_messages(sys.stdin.buffer):
        params = message["params"]
        if "id" in message:
            write_message(sys.stdout.buffer, id=message["id"], result={"capabilities": {}})
        if not (document := params.get("textDocument")):
            continue
        if "text" in document:
            text, tree = document["text"].encode(), None
        for change in params.get("contentChanges", ()):
            assert tree is not None
            (row, column), new = change["range"]["start"].values(), change["text"].encode()
            start = len(text) - len(text.split(b"\n", row)[-1]) + column
            gone = change["range"]["end"]["character"] - column
            text = text[:start] + new + text[start + gone :]
            points = [(row, column + length) for length in (0, gone, len(new))]
            tree.edit(start, start + gone, start + len(new), *points)
        tree = parser.parse(text, tree) if tree else parser.parse(text)
        found = {
            "uri": document["uri"],
            "version": document["version"],
            "diagnostics": [{"severity": 1, "message": ""}] * tree.root_node.has_error,
        }
        write_message(sys.stdout.buffer, method="textDocument/publishDiagnostics", params=found)


if __name__ == "__main__":
    main()

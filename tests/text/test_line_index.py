import random

import pytest

from lenient_core.text.lines import Lines

PIECES = ["a", "é", "가", "😀", "\ud800", "\r", "\n", "\r\n", "\f", "\x85", "\u2028", "\t"]


def test_an_edited_index_equals_a_fresh_one():
    rng, lines = random.Random(0), Lines("")
    for _ in range(5000):
        start = rng.randint(0, len(lines.text))
        end = min(start + rng.randint(0, 4), len(lines.text))
        lines = lines.replace(start, end, "".join(rng.choices(PIECES, k=rng.randint(0, 3))))
        assert lines.starts == Lines(lines.text).starts


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_positions_map_back_to_their_offsets(encoding):
    lines = Lines("".join(random.Random(1).choices(PIECES, k=500)))
    for offset in range(len(lines.text) + 1):
        if lines.text[max(offset - 1, 0) : offset + 1] != "\r\n":
            assert lines.offset(*lines.position(offset, encoding), encoding) == offset


@pytest.mark.parametrize(
    ("line", "column", "encoding", "offset"),
    [
        (0, 5, "utf-8", 2),
        (0, 3, "utf-16", 2),
        (0, 2, "utf-32", 2),
        pytest.param(0, 2, "utf-16", 1, id="inside a character"),
        pytest.param(0, 99, "utf-16", 5, id="past the line's end"),
        pytest.param(1, 0, "utf-16", 7, id="a form feed ends no line"),
        pytest.param(2, 0, "utf-16", 9, id="a CR ends one"),
        pytest.param(99, 0, "utf-16", 10, id="past the text's end"),
    ],
)
def test_offsets(line, column, encoding, offset):
    assert Lines("a😀\f\u2028b\r\nc\rd").offset(line, column, encoding) == offset

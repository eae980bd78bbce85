import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lenient_core.text.lines import Lines

PIECES = ["a", "é", "가", "😀", "\ud800", "\r", "\n", "\r\n", "\f", "\x85", "\u2028", "\t"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@settings(max_examples=1000)
@given(TEXTS, TEXTS, TEXTS, TEXTS)
def test_an_edited_index_equals_a_fresh_one(before, old, new, after):
    lines = Lines(before + old + after).replace(len(before), len(before + old), new)
    assert (lines.text, lines.starts) == (before + new + after, Lines(before + new + after).starts)


@given(TEXTS, st.sampled_from(["utf-8", "utf-16", "utf-32"]))
def test_positions_map_back_to_their_offsets(text, encoding):
    lines = Lines(text)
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

"""Every case in syntactic.txt; tests/repair/markers.py has their format."""

from pathlib import Path

import pytest

from tests.repair.markers import check, read_cases

CASES = read_cases(Path(__file__).with_name("syntactic.txt"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_case(case, line_end):
    check(case, line_end)

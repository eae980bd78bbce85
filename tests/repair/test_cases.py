"""Every case in cases/*.txt; markers.py has their format."""

from pathlib import Path

import pytest
from markers import check, read_cases

CASES = [
    case for path in sorted(Path(__file__).with_name("cases").glob("*.txt")) for case in read_cases(path)
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_case(case, line_end):
    check(case, line_end)

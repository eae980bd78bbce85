"""What the shipped models add, and what happens without them."""

import pytest

from lenient_core import analyze
from lenient_core.repair.calibration import Calibration

WHOLE = """\
class Grid {
    void paint(int size) {
        for (int x = 0; x < size; x++) {
            if (x % 2 == 0) {
                dot(x);
            }
            move(x);
            rest(x);
        }
        show();
    }
}
"""


@pytest.fixture
def without(tmp_path):
    def folder(*names):
        for name in names:
            (tmp_path / f"{name}.npz").write_bytes(b"not a model")
        return tmp_path

    return folder


def test_blockfix_finds_a_brace_far_from_where_the_parser_stops(without):
    broken = WHOLE.replace("dot(x);\n            }", "dot(x);")
    assert analyze(broken).repaired == WHOLE
    assert analyze(broken, models=without("blockfix")).repaired != WHOLE


def test_without_models_there_is_a_notice_for_each_and_the_grammar_goes_on(without):
    analysis = analyze(WHOLE.replace("show();", "show()"), models=without("fragfix", "blockfix"))
    assert analysis.repaired == WHOLE
    assert ["damaged" in notice for notice in analysis.notices] == [True, True]
    assert not analysis.diagnostics[0].fixes[0].safe


def test_valid_code_loads_no_model(without):
    assert analyze(WHOLE, models=without("fragfix", "blockfix")).notices == ()


def test_calibration_keeps_the_order_and_the_total():
    first, second, third = Calibration(slope=0.5).confidences([0.9, 0.06, 0.03])
    assert first == pytest.approx(0.75)
    assert (second, third) == pytest.approx((0.15, 0.075))

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

from lenient_core import analyze
from lenient_core.types import Options, infer

ORDER = "package com.acme.model;\n/** What was bought. */\npublic class Order { public long total; }\n"
SHOP = "package com.acme.web;\nclass Shop { Order order; List<String> all; long n = order.total + count; }\n"


def shop_in(root):
    (root / "com/acme/model").mkdir(parents=True)
    (root / "com/acme/model/Order.java").write_text(ORDER)
    return analyze(SHOP, name="Shop.java"), root / "com/acme/web/Shop.java"


def answers(inference):
    at = inference.name_at(SHOP.index("count"))
    return inference.names(), inference.imports(), at.guesses, inference.is_undeclared(at.token)


def test_a_projects_class_outranks_the_libraries(tmp_path):
    analysis, file = shop_in(tmp_path)
    assert [one.name for one in infer(analysis, Options(file)).imports()] == [
        "com.acme.model.Order",
        "java.util.List",
    ]


def test_buffers_come_before_the_disk(tmp_path):
    analysis, file = shop_in(tmp_path)
    buffers = {tmp_path / "com/acme/model/Order.java": ORDER.replace("long", "short")}
    total = infer(analysis, Options(file, buffers=buffers)).name_at(SHOP.index("total"))
    assert str(total.guesses[0].type) == "short"


def test_a_result_pickles_with_all_its_answers(tmp_path):
    analysis, file = shop_in(tmp_path)
    options = Options(file, checkpoint=lambda: None)
    expected, pickled = answers(infer(analysis, options)), pickle.dumps(infer(analysis, options))
    (tmp_path / "com/acme/model/Order.java").unlink()
    assert answers(pickle.loads(pickled)) == expected


def test_several_threads_get_the_same_answers(tmp_path):
    analysis, file = shop_in(tmp_path)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(lambda _: answers(infer(analysis, Options(file))), range(8)))
    finally:
        sys.setswitchinterval(interval)
    assert found == [answers(infer(analysis, Options(file)))] * 8


def test_an_analysis_with_an_error_that_has_no_fix_pickles_and_is_inferred_alike():
    analysis = analyze("class A {\n" + "    int a = 1 # ;\n" * 110 + "    UUID id;\n}", name="A.java")
    assert any(not found.fixes for found in analysis.diagnostics)
    copy = pickle.loads(pickle.dumps(analysis))
    assert pickle.loads(pickle.dumps(infer(copy))).names() == infer(analysis).names()

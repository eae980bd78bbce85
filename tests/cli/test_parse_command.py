import json

from lenient_core.records.plain import json_tree
from lenient_core.syntax.tree import branch, leaf
from lenient_server.trees import s_expression

# The tree of ` retrun ) x`, with a comment before the `x`.
TREE = branch(
    "ReturnStatement",
    [
        leaf("return", " ", "retrun", "return"),
        leaf("ExtraToken", " ", ")", ""),
        branch("Cast", [leaf("MissingToken", "", "", "("), leaf("SimpleName", "/**/", "x\x9b", "x\x9b")]),
        branch("Empty", [leaf("MissingToken", "", "", ";")]),
        leaf("}", "", "}", "}"),
    ],
)


def test_the_s_expression_shows_what_was_written_and_what_was_read():
    assert s_expression(TREE).splitlines() == [
        "(ReturnStatement",
        '  (return "retrun" => "return")',
        '  (ExtraToken ")")',
        "  (Cast",
        '    (MissingToken => "(")',
        '    (SimpleName "x<U+009B>"))',
        "  (Empty",
        '    (MissingToken => ";"))',
        '  "}")',
    ]


def test_json_spans_leave_out_leading_trivia():
    root = json.loads(json_tree(TREE))
    spans = [(node["start"], node["end"]) for node in [root, *root["children"]]]
    assert spans == [(1, 16), (1, 7), (8, 9), (13, 15), (15, 15), (15, 16)]
    assert [node.get("value") for node in root["children"]] == ["return", "", None, None, None]


def test_a_tree_20_000_deep_prints_in_linear_space():
    tree = TREE
    for _ in range(20_000):
        tree = branch("InfixExpression", [tree, leaf("+", " ", "+", "+")])
    for printed in (s_expression(tree), json_tree(tree)):
        assert printed.count("InfixExpression") == 20_000
        assert len(printed) < 20_000 * 300


def test_parse(cli, tmp_path):
    (tmp_path / "A.java").write_text("class A { int x = 1 }")
    done = cli("parse", "A.java")
    assert done.returncode == 1
    assert "(FieldDeclaration" in done.stdout and "(Missing" in done.stdout
    [record] = json.loads(cli("parse", "--format", "json", "-", stdin=" class A {}").stdout)
    assert [record["tree"][key] for key in ("kind", "start", "end")] == ["CompilationUnit", 1, 11]

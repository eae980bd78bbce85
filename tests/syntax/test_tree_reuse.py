"""A keystroke builds new nodes only for what it touched."""

from lenient_core import Cursor, analyze

TEXT = "class A {\n  void a() { f(1); }\n  void b() { f(2); }\n  void c() { /* x */\n    f(3);\n  }\n}\n"


def methods(analysis):
    return [cursor.node for cursor in Cursor(analysis.tree).walk() if cursor.kind == "MethodDeclaration"]


def test_only_the_edited_member_is_built_again():
    before = analyze(TEXT, name="A.java")
    for old, new, kept in [
        ("f(2);", "f(2)", [True, False, True]),
        ("f(2)", "f(2);", [True, False, True]),
        ("/* x */", "/* y */", [True, True, False]),
    ]:
        nodes, after = methods(before), analyze(before.text.replace(old, new), name="A.java", previous=before)
        assert after.tree == analyze(after.text, name="A.java").tree
        assert [a is b for a, b in zip(nodes, methods(after), strict=True)] == kept
        before = after

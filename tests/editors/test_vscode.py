"""The packaged extension's features in a real VS Code, with the server on PATH. One window serves all."""

import json
import os
import signal
import zipfile

import pytest

CART = """\
import java.util.List;

class Cart {
    int total(List<Integer> prices) {
        int sum = 0;
        for (int price : prices {
            sum += price;
        }
        return sum;
    }
}
"""
UNENDED = 'class Label {\n    String text = "é"\n}\n'
SHOP = "package shop;\n\nclass Shop {\n    void open() {\n        // here\n    }\n}\n"
PLOT = """\
import java.io.File;
import java.util.Stack;

class Plot {
    double top(Stack<Shape> shapes, Circle round) {
        round.grow(2);
        return shapes.peek().area();
    }
}
"""
FILES = {
    "Cart.java": CART,
    "Label.java": UNENDED,
    "Shop.java": SHOP,
    "Till.java": "class Till {\n    int n = new Bag().size\n}\n",
    "Bag.java": "class Bag {\n    int size;\n}\n",
    "Shape.java": "interface Shape {\n    double area();\n}\n",
    "Circle.java": "class Circle implements Shape {\n    public double area() { return 3; }\n}\n",
    "Plot.java": PLOT,
    "Hello.java": "",
    "Typed.java": "class Typed {\n    int first = 1;\n}\n",
    "notes.md": "# Notes\n\n```java\nint total = Math.max(1, 2;\n```\n",
    "try.jsh": "int total = 1;\nMath.max(total, 2;\n",
}


def red_hat_stand_in(path):
    """An extension that has Red Hat's id and does nothing."""
    manifest = {"publisher": "redhat", "name": "java", "version": "0.0.1", "engines": {"vscode": "*"}}
    with zipfile.ZipFile(path, "w") as vsix:
        vsix.writestr("extension/package.json", json.dumps(manifest))
    return path


@pytest.fixture(scope="module")
def window(profile, program):
    for name, text in FILES.items():
        (profile.folder / name).write_text(text, encoding="utf-8")
    profile.extensions.append(red_hat_stand_in(profile.home / "red-hat.vsix"))
    path = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
    with profile.start("--disable-workspace-trust", PATH=path) as workbench:
        workbench.open("Cart.java")
        workbench.expect_status("is running")
        yield workbench


@pytest.fixture
def vscode(window, request):
    yield window
    window.screenshot(request.node.name)
    window.reset()


def test_beside_red_hat_the_squiggle_can_go_and_the_fix_stays(vscode):
    # The answer is saved where the setting already stands, and there the next test resets it.
    vscode.configure({"lenientJava.showErrors": True})
    vscode.open("Label.java")
    vscode.expect_errors(1)
    vscode.answer("also underlines errors", "Hide Duplicates")
    vscode.expect_errors(0)
    vscode.quick_fix("text", "Insert", "hidden-squiggle")
    vscode.expect_text(UNENDED.replace('é"', 'é";'))


def test_an_error_is_shown_and_its_quick_fix_applied(vscode):
    vscode.open("Cart.java")
    vscode.expect_errors(1)
    vscode.quick_fix("for", "Insert", "quick-fix")
    vscode.expect_text(CART.replace("prices {", "prices) {"))
    vscode.expect_errors(0)


def test_fix_all_as_a_command_and_on_save(vscode, profile):
    vscode.open("Label.java")
    vscode.expect_errors(1)
    vscode.run("Lenient Java: Fix All")
    vscode.expect_text(UNENDED.replace('é"', 'é";'))
    vscode.press("Control+Z")
    vscode.expect_text(UNENDED)

    vscode.configure({"[java]": {"editor.codeActionsOnSave": {"source.fixAll.lenientJava": "explicit"}}})
    vscode.press("Control+S")
    vscode.expect_saved("Label.java", UNENDED.replace('é"', 'é";'))
    vscode.configure()
    vscode.press("Control+Z")
    vscode.expect_text(UNENDED)
    vscode.press("Control+S")
    vscode.expect_saved("Label.java", UNENDED)


def test_a_paste_is_plain_until_its_repair_is_chosen_and_then_has_hovers(vscode):
    snippet = "List<String> names = new ArrayList<>()\nnames.add(userName);"
    vscode.new_snippet()
    vscode.paste(snippet)
    vscode.expect_text(snippet)
    vscode.page.locator(".post-edit-widget").click()
    vscode.choose("Insert with Repairs and Imports", "paste-menu")
    repaired = "import java.util.ArrayList;\nimport java.util.List;\n\n" + snippet.replace("()", "();")
    vscode.expect_text(repaired)
    vscode.expect_hover("userName", "String userName")
    vscode.screenshot("hover")
    vscode.press("Control+Z")
    vscode.expect_text("")


def test_a_paste_into_a_file_moves_its_imports_up_and_is_one_undo(vscode):
    vscode.open("Shop.java")
    vscode.click_on("here")
    vscode.press("End")
    vscode.press("Shift+Home")
    vscode.copy("import java.time.Instant;\nif (ok) {\n    List<Instant> $times = List.of()\n}")
    vscode.run("Lenient Java: Paste with Repairs and Imports")
    imports = "import java.time.Instant;\nimport java.util.List;\n\nclass"
    pasted = "if (ok) {\n            List<Instant> $times = List.of();\n        }"
    vscode.expect_text(SHOP.replace("class", imports).replace("// here", pasted))
    vscode.screenshot("pasted")
    vscode.press("Control+Z")
    vscode.expect_text(SHOP)


@pytest.mark.parametrize("is_offer", [False, True])
def test_a_paste_on_an_empty_line_takes_the_files_indentation(vscode, is_offer):
    snippet = "for (int n : sizes) {\nString name = ...;"
    vscode.open("Shop.java")
    vscode.click_on("here")
    for key in ("End", "Shift+Home", "Shift+Home", "Delete"):
        vscode.press(key)
    if is_offer:
        vscode.paste(snippet)
        vscode.page.locator(".post-edit-widget").click()
        vscode.choose("Insert with Repairs and Imports", "paste-menu")
    else:
        vscode.copy(snippet)
        vscode.run("Lenient Java: Paste with Repairs and Imports")
    pasted = "for (int n : sizes) {\n            String name = TODO;\n        }"
    vscode.expect_text(SHOP.replace("// here", pasted))


def select_the_comment(vscode):
    vscode.open("Shop.java")
    vscode.click_on("here")
    vscode.press("End")
    vscode.press("Shift+Home")


def test_a_paste_that_needs_no_import_is_indented_once(vscode):
    select_the_comment(vscode)
    vscode.paste("if (true) {\nopen()\n}")
    vscode.page.locator(".post-edit-widget").click()
    vscode.choose("Insert with Repairs and Imports", "paste-menu")
    pasted = "if (true) {\n            open();\n        }"
    vscode.expect_text(SHOP.replace("// here", pasted))
    vscode.type(";")
    vscode.expect_text(SHOP.replace("// here", f"{pasted};"))


def test_a_setting_makes_every_paste_a_repaired_one(vscode):
    vscode.configure({"[java]": {"editor.pasteAs.preferences": ["text.lenientJava"]}})
    select_the_comment(vscode)
    vscode.paste("open()")
    vscode.expect_text(SHOP.replace("// here", "open();"))


def test_a_plain_paste_does_not_wait_for_the_server(vscode, program):
    vscode.new_snippet()
    server = int(program.with_name("started").read_text().split()[-1])
    os.kill(server, signal.SIGSTOP)
    try:
        vscode.paste("List<String> names = (null")
        vscode.expect_text("List<String> names = (null")
    finally:
        os.kill(server, signal.SIGCONT)


def test_the_errors_of_a_line_being_typed_wait_for_the_cursor_to_leave_or_a_pause_that_was_set(vscode):
    vscode.new_snippet()
    vscode.paste("int first = Math.max(1, 2;\nint other = 3;\n")
    vscode.expect_errors(1)
    vscode.type("int last = Math.max(4 5")
    vscode.expect_text_to_hold("(4 5)")
    vscode.type(");")
    # The server pushes a text's errors before it answers later requests, so by now they have arrived.
    vscode.expect_hover("last", "int last")
    assert vscode.errors.count() == 1
    vscode.press("Escape")
    vscode.press("ArrowUp")
    vscode.expect_errors(2)

    vscode.configure({"lenientJava.typingPause": 200})
    vscode.press("End")
    vscode.type(" int more = Math.max(6 7);")
    vscode.expect_errors(3)


def test_saving_shows_the_errors_of_the_line_being_typed(vscode):
    vscode.open("Typed.java")
    vscode.click_on("first")
    vscode.press("End")
    vscode.type(" int next = Math.max(1 2);")
    vscode.expect_hover("next", "next")
    assert vscode.errors.count() == 0
    vscode.press("Control+S")
    vscode.expect_errors(1)


def test_a_command_with_nothing_to_do_says_why(vscode):
    vscode.new_snippet()
    vscode.run("Lenient Java: Wrap Snippet in a Class")
    vscode.notification("the document is empty")
    vscode.press("Escape")
    vscode.open("Shop.java")
    vscode.run("Lenient Java: Fix All")
    vscode.notification("There is nothing to fix")


def test_the_tree_follows_the_document_and_marks_its_repairs(vscode):
    vscode.new_snippet()
    vscode.paste("int first = 1;")
    vscode.expect_text("int first = 1;")
    vscode.run("Lenient Java: Show Lenient Tree")
    vscode.expect_beside("VariableDeclarationStatement")
    assert vscode.marks_beside() == []
    vscode.type(" return first);")
    vscode.expect_beside("ReturnStatement")
    vscode.until(vscode.marks_beside, lambda marks: marks in (["skipped"], ["inserted"]))


def test_the_walkthrough_shows_the_screenshot(vscode):
    # In a narrow editor, a walkthrough has no pictures.
    vscode.press("Control+B")
    vscode.run("Welcome: Open Walkthrough...")
    vscode.page.locator(".quick-input-widget").get_by_text("Get Started with Lenient Java").click()
    image = vscode.page.get_by_alt_text("Three mistakes")
    vscode.until(lambda: image.evaluate("image => image.naturalWidth"))
    vscode.press("Control+B")


def test_inlay_hints_and_wrap(vscode):
    vscode.configure({"lenientJava.inlayHints": True})
    vscode.new_snippet()
    vscode.paste("List<String> names = new ArrayList<>();\nnames.add(userName.trim());")
    vscode.expect_text_to_hold("userName: String")
    vscode.screenshot("inlay-hints")
    vscode.run("Lenient Java: Wrap Snippet in a Class")
    vscode.expect_text_to_hold("class ")
    vscode.expect_text_to_hold("\n        List<String> names")
    vscode.screenshot("wrapped")
    vscode.run("Lenient Java: Wrap Snippet in a Class")
    vscode.notification("a whole file already")


def test_jshell_is_served_and_markdown_only_when_asked(vscode):
    vscode.open("try.jsh")
    vscode.expect_errors(1)
    vscode.open("notes.md")
    vscode.status.wait_for(state="hidden")
    assert vscode.errors.count() == 0
    vscode.configure({"lenientJava.markdown": True})
    vscode.expect_errors(1)
    vscode.quick_fix("total", "Insert", "markdown")
    vscode.expect_text(FILES["notes.md"].replace("2;", "2);"))


def test_the_server_follows_its_setting_and_survives_a_crash(vscode, profile, program):
    vscode.open("Cart.java")
    vscode.configure({"lenientJava.server.path": "tools/server"})
    vscode.notification(f"found no program {profile.folder}/tools/server")
    vscode.expect_status("not running")
    vscode.expect_errors(0)
    vscode.screenshot("no-program")

    other = profile.home / "other server"
    other.symlink_to(program)
    vscode.configure({"lenientJava.server.path": str(other)})
    vscode.expect_errors(1)
    started = profile.home / "started"
    os.kill(int(started.read_text()), signal.SIGKILL)
    vscode.until(lambda: len(started.read_text().split()) == 2)
    vscode.expect_status("is running")
    vscode.expect_errors(1)
    vscode.status.click()
    vscode.page.locator(".output-view .view-line", has_text="server").first.wait_for()
    vscode.expect_log(f"Starting {other}")


def test_definition_and_rename_reach_another_file_from_broken_code(vscode):
    vscode.open("Till.java")
    vscode.expect_errors(1)
    vscode.click_on("size")
    box = vscode.page.locator(".rename-box input")
    vscode.press_until_shown(["F2"], box)
    box.fill("count")
    vscode.press("Enter")
    vscode.click_on("count")
    vscode.press("F12")
    vscode.expect_focus(r"Bag\.java")
    vscode.expect_text_to_hold("int count;")


def test_a_list_that_is_typed_past_still_opens_and_a_call_opens_its_signature(vscode, program):
    vscode.new_snippet()
    vscode.paste("StringBuilder text = new StringBuilder();\ntext")
    vscode.expect_text_to_hold(";\ntext")
    server = int(program.with_name("started").read_text().split()[-1])
    os.kill(server, signal.SIGSTOP)
    try:
        vscode.type(".repl", delay=100)
    finally:
        os.kill(server, signal.SIGCONT)
    vscode.suggestion.filter(has_text="replace(").wait_for()
    vscode.screenshot("completion")
    vscode.press("Tab")
    parameter = vscode.page.locator(".parameter-hints-widget.visible .parameter.active")
    parameter.filter(has_text="int start").wait_for()
    vscode.type("1")
    vscode.press("Tab")
    parameter.filter(has_text="int end").wait_for()
    vscode.screenshot("signature-help")


def test_a_beginner_types_main_and_sout(vscode):
    vscode.open("Hello.java")
    for word in ("main", "sout"):
        vscode.type(word)
        vscode.suggestion.filter(has_text=word).wait_for()
        vscode.screenshot(f"template-{word}")
        vscode.press("Enter")
    vscode.type('"Hi')
    lines = ["public class Hello {", "    public static void main(String[] args) {"]
    vscode.expect_text("\n".join([*lines, '        System.out.println("Hi");', "    }", "}"]))


def test_a_definition_in_the_jdk_is_read_only_and_leads_on(vscode):
    vscode.open("Plot.java")
    vscode.expect_hover("peek", "Stack.peek()")
    vscode.screenshot("javadoc")
    vscode.press("F12")
    vscode.expect_focus(r"Stack\.java")
    vscode.screenshot("jdk-source")
    vscode.type("x")
    vscode.page.get_by_text("read-only").first.wait_for()
    vscode.press("Control+F")
    vscode.type("extends Vector")
    for key in ("Escape", "ArrowRight", "F12"):
        vscode.press(key)
    vscode.expect_focus(r"Vector\.java")
    assert vscode.errors.count() == 0


def test_implementation_and_callers(vscode):
    vscode.open("Plot.java")
    vscode.click_on("area")
    # In a browser, its key goes to the definition.
    vscode.run("Go to Implementations")
    vscode.expect_focus(r"Circle\.java")
    vscode.run("Peek Call Hierarchy")
    vscode.page.locator(".call-hierarchy .monaco-list-row", has_text="top(Stack, Circle)").wait_for()


def test_imports_are_organized_and_a_method_is_created_in_its_class(vscode):
    vscode.open("Plot.java")
    # Diagnostics that arrive just then would cancel the command.
    vscode.editor.locator(".squiggly-inline-unnecessary").first.wait_for()
    vscode.run("Organize Imports")
    vscode.expect_text(PLOT.replace("import java.io.File;\n", ""))
    vscode.quick_fix("grow", "Create the method", "create-method")
    vscode.expect_errors(0)
    vscode.open("Circle.java")
    vscode.expect_text_to_hold("void grow(int value) {")

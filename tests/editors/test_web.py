"""The page that `make web` builds, in Chromium. The checker is slow to start, so tests share one."""

import importlib.util
import re
import shutil
from pathlib import Path

import pytest

GRADES = (Path(__file__).parents[2] / "examples" / "Grades.java").read_text()
# Markup, other scripts, and a character that is two units long in UTF-16.
AWKWARD = 'class Größe {\n    String s = "<img src=x onerror=alert(1)> 😀 日本語"\n}\n'


@pytest.fixture(scope="module")
def web(need):
    need(importlib.util.find_spec("playwright"), "playwright, from the `dev` extra")
    from benchmarks.web import browser

    need((browser.SITE / "index.html").exists(), "the page: run `make web`")
    browser.expect.set_options(timeout=browser.PATIENCE)
    return browser


@pytest.fixture(scope="module")
def chromium(web, need):
    with web.launched(need(shutil.which("chromium"), "chromium on PATH")) as browser:
        yield browser


class Visitor:
    """Someone with a new browser profile, and a host of their own."""

    def __init__(self, web, chromium, host):
        self.web, self.host, self.expect = web, host, web.expect
        self.requests, self.errors = [], []
        self.context = chromium.new_context(permissions=["clipboard-read", "clipboard-write"])
        self.context.set_default_timeout(web.PATIENCE)
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    @property
    def text(self):
        return "\n".join(self.page.locator(".cm-line").all_text_contents())

    @property
    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def enter(self, text):
        self.web.enter(self.page, text)

    def check(self, text=None):
        if text is not None:
            self.enter(text)
        return self.web.checked(self.page)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def press(self, name, says=None):
        self.page.get_by_role("button", name=name, exact=True).click()
        if says:
            self.sees("#notice", says)

    def sees(self, selector, text):
        self.expect(self.page.locator(selector)).to_contain_text(text)


@pytest.fixture(scope="module")
def first_visit(web, chromium):
    with web.hosted() as host:
        visitor = Visitor(web, chromium, host)
        visitor.page.goto(host.url)
        visitor.opening = visitor.check()
        yield visitor
        visitor.context.close()


@pytest.fixture
def user(first_visit):
    yield first_visit
    errors, first_visit.errors[:] = list(first_visit.errors), []
    assert errors == []
    assert [url for url in first_visit.requests if not url.startswith(first_visit.host.url)] == []


@pytest.fixture
def stranded(web, chromium):
    """The checker cannot be downloaded. The editor works all the same."""
    with web.hosted() as host:
        host.drops = lambda path: path.endswith((".zip", ".wasm"))
        visitor = Visitor(web, chromium, host)
        visitor.page.goto(host.url)
        yield visitor
        visitor.context.close()


def test_the_best_fixes_mend_the_opening_example(user):
    assert user.opening.startswith("3 errors")
    user.press("Restore example")
    user.expect(user.page.locator(".cm-lintRange-error")).to_have_count(3)
    for fix in ("Import 'java.util.Scanner'", "Write 'length'", "Insert ';'", "Change 'avrage' to 'average'"):
        user.check()
        user.page.locator("#problems .best", has_text=fix).click()
    assert user.check() == "No errors found"
    mended = GRADES.replace("length()", "length").replace("nextInt()", "nextInt();").replace("avr", "aver")
    assert user.text == f"import java.util.Scanner;\n\n{mended}"


def test_the_fragment_gets_types_imports_and_a_class(user):
    user.press("Pasted fragment")
    user.check()
    user.page.locator(".cm-lintRange", has_text="reader").hover()
    user.sees(".hover code", "BufferedReader reader")
    user.press("Add imports", says="Done")
    assert "import java.util.HashMap;\nimport java.util.Map;" in user.text
    user.press("Wrap in a class", says="Done")
    assert "public class Main {" in user.text
    assert "error" not in user.check().removeprefix("No errors")
    user.press("Wrap in a class", says="Only a fragment")
    user.press("Broken program")


def test_the_keyboard_alone_fixes_and_shows_types(user):
    user.enter("class A {\n    int count = 1;\n    int twice() { return 2 * cuont; }\n}")
    user.keys("Control+.")
    user.sees(".fix:focus", "Change 'cuont' to 'count'")
    user.keys("Enter", "Control+End", "ArrowUp", "End", *["ArrowLeft"] * 4, "Control+i")
    user.sees(".hover code", "int A.count")
    assert "2 * count" in user.text
    user.keys("Escape", "Control+z")
    assert "2 * cuont" in user.text
    user.keys("Escape", "Tab")
    user.expect(user.page.locator("#imports")).to_be_focused()


def test_a_type_shows_though_the_underlines_change_before_its_answer(user):
    user.check("class A {\n    int count = lost;\n}")
    user.keys("ArrowUp", "Home", *["ArrowRight"] * 5)
    user.page.evaluate("""() => {
        document.getElementById("type").click();
        document.getElementById("release").dispatchEvent(new Event("change"));
    }""")
    user.sees(".hover code", "int A.count")


@pytest.mark.parametrize(
    ("typed", "chosen", "results"),
    [
        ("s.toUpp", "toUpperCase", ["s.toUpperCase()"]),
        ("LocalDa", "LocalDate", ["import java.time.LocalDate;"]),
    ],
)
def test_completion(user, typed, chosen, results):
    user.check("class A {\n    void f(String s) {\n        \n    }\n}")
    user.keys("ArrowUp", "ArrowUp", "End")
    user.page.keyboard.type(typed)
    label = user.page.locator(".cm-completionLabel", has_text=re.compile(rf"^{chosen}(\(\))?$"))
    label.first.click()
    assert [one for one in results if one not in user.text] == []


def test_the_release_decides_what_is_an_error(user):
    assert user.check("record Point(int x, int y) {}\n") == "No errors found"
    user.page.select_option("#release", "11")
    assert user.check() == "1 error"
    user.page.select_option("#release", "25")
    assert user.check() == "No errors found"


def test_code_stays_text_in_problems_hovers_and_the_tree(user):
    markup = "<img src=x onerror=alert(1)>"
    user.check(
        f'class A {{\n    /** &lt;img src=x&gt; https://docs.oracle.com/x */\n    int n = "{markup}";\n}}'
    )
    user.sees("#problems .message", "<img")
    user.keys("ArrowUp", "Home", *["ArrowRight"] * 4, "Control+i")
    user.sees(".hover", "<img src=x>")
    user.page.locator("summary").click()
    user.sees("#tree", markup)
    assert user.page.locator("img[src=x], main a").count() == 0
    user.page.locator("summary").click()


def test_a_fix_lands_in_its_place_after_wide_characters_and_is_downloaded(user):
    user.check(AWKWARD)
    user.press("Insert ';'")
    with user.page.expect_download() as download:
        user.press("Download")
    assert download.value.suggested_filename == "Größe.java"
    assert Path(download.value.path()).read_text("utf-8") == AWKWARD.replace('"\n', '";\n')


def test_what_was_not_checked_is_said(user):
    user.check("class A { Invoice last; }")
    user.sees("#unchecked", "not checked")
    user.check("class A { int x = " + "(" * 5000 + "1" + ")" * 5000 + "; }")
    user.sees("#problems", re.compile("not checked: .*nest"))


def test_a_narrow_screen_needs_no_sideways_scrolling(user):
    user.check(GRADES)
    user.page.set_viewport_size({"width": 340, "height": 700})
    assert user.page.evaluate("document.documentElement.scrollWidth") == 340
    user.page.set_viewport_size({"width": 1280, "height": 720})


def test_one_visit_is_enough_to_work_offline(user):
    user.page.locator("#offline").wait_for()
    large = [path for path, _ in user.host.log if path.endswith((".zip", ".wasm"))]
    assert len(large) == len(set(large)) > 0
    user.enter(AWKWARD)
    user.host.drops = lambda path: True
    user.context.new_cdp_session(user.page).send("Network.clearBrowserCache")
    user.page.reload()
    assert user.text == AWKWARD
    user.sees("#summary", "1 error")


def test_a_failed_download_is_said_and_can_be_tried_again(stranded):
    stranded.sees("#loading", "your code is not checked")
    stranded.sees("#summary", "Not checked")
    stranded.host.drops = lambda path: path.endswith(".zip")
    with stranded.page.expect_worker():
        stranded.press("Start it again")


def test_texts_and_choices_survive_a_reload(stranded):
    def background():
        return stranded.page.evaluate("getComputedStyle(document.body).backgroundColor")

    light = background()
    stranded.enter("first")
    stranded.press("Pasted fragment")
    stranded.enter(AWKWARD)
    stranded.page.select_option("#release", "17")
    stranded.page.select_option("#theme", "dark")
    stranded.page.reload()
    assert (stranded.text, stranded.page.input_value("#release")) == (AWKWARD, "17")
    assert background() != light
    stranded.press("Copy", says="copied")
    assert stranded.clipboard == AWKWARD
    stranded.press("Broken program")
    assert stranded.text == "first"


def test_a_link_opens_beside_the_users_own_text(stranded):
    stranded.enter(AWKWARD)
    stranded.page.select_option("#release", "17")
    stranded.press("Copy link", says="copied")
    link = stranded.clipboard
    stranded.enter("my own")
    stranded.page.select_option("#release", "21")
    stranded.page.goto("about:blank")
    stranded.page.goto(link)
    stranded.sees(".tab[aria-pressed=true]", "Link 1")
    assert (stranded.text, stranded.page.input_value("#release")) == (AWKWARD, "17")
    assert [path for path, _ in stranded.host.log if "code=" in path] == []
    stranded.press("Broken program")
    for bad, says in ((link[:-9], "cut short"), (link.replace("#v=1", "#v=2"), "newer version")):
        stranded.page.goto(bad)
        stranded.sees("#notice", says)
        assert stranded.text == "my own"


def test_links_and_texts_of_the_first_format_open(stranded):
    stranded.page.evaluate("localStorage['lenient-java/1/text/program'] = 'int kept;'")
    stranded.page.reload()
    assert stranded.text == "int kept;"
    stranded.page.goto(f"{stranded.host.url}#v=1&release=21&code=eJxLzkksLlYIzkgsSk1RqK4FAC0gBaY")
    stranded.sees(".cm-content", "class Shared {}")


def test_the_licences_of_each_kind_of_part_are_there(web):
    licences = (web.SITE / "licenses.txt").read_text("utf-8")
    parts = (
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "numpy-",
        "pygls-",
        "@codemirror/view",
        "OpenJDK",
    )
    assert [part for part in parts if part not in licences] == []

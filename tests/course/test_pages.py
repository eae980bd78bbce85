"""The pages, in a real browser."""

import importlib.util
import shutil

import pytest

from lenient_server.cli import main

MARKUP = "<img src=x onerror=alert(1)> & co"


@pytest.fixture(scope="module")
def pages(tmp_path_factory, example):
    """The example course, and a student whose name and code are markup."""
    home = tmp_path_factory.mktemp("course")
    export = shutil.copytree(example / "export", home / "export")
    code = f'class Gradebook {{ String s = "</code><script>alert(1)</script>{MARKUP}" }}\n'
    (export / f"z{MARKUP} #1%_2000_99000_Gradebook.java").write_text(code)
    for name, option in (("full", "--stand-ins"), ("hints", "--hints")):
        main(["course", str(export), "--tests", str(example / "tests"), "--out", str(home / name), option])
    return home


@pytest.fixture(scope="module")
def browser(need):
    chromium = need(shutil.which("chromium"), "chromium on PATH")
    need(importlib.util.find_spec("playwright"), "playwright, from the `dev` extra")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"], timeout=120_000)


@pytest.fixture
def page(browser):
    """It fails the test if anything but a page is loaded, or the console has something to say."""
    page, unwanted = browser.new_page(offline=True), []
    page.set_default_timeout(120_000)
    page.on("request", lambda one: one.is_navigation_request() or unwanted.append(one.url))
    page.on("console", lambda one: unwanted.append(one.text))
    page.on("pageerror", lambda one: unwanted.append(one))
    yield page
    page.close()
    assert unwanted == []


def tab_to(page, label):
    for _ in range(80):
        page.keyboard.press("Tab")
        if page.evaluate(
            "document.activeElement.tagName != 'BODY' ? document.activeElement.innerText : ''"
        ).startswith(label):
            return
    pytest.fail(f"the Tab key does not reach {label}")


def test_the_class_page_works_by_the_keyboard(page, pages):
    page.goto((pages / "full" / "index.html").as_uri())
    states = [" ".join(one.split()) for one in page.locator(".states li").all_inner_texts()]
    assert states == ["1 Clean", "4 Repaired", "2 With stand-ins", "0 Still broken", "1 Missing"]

    example = page.locator("details ins").first
    assert not example.is_visible()
    tab_to(page, "A statement lacks its ;")
    page.keyboard.press("Enter")
    assert (example.is_visible(), example.inner_text()) == (True, ";")
    widths = [one.bounding_box()["width"] for one in page.locator(".bar span").all()]
    assert widths == sorted(widths, reverse=True) and widths[0] > widths[-1]

    tab_to(page, "Safe fixes")
    for key, order in (("Enter", "descending"), ("Space", "ascending")):
        page.keyboard.press(key)
        counts = list(map(int, page.locator("tbody td:nth-child(5)").all_inner_texts()))
        assert counts == sorted(counts, reverse=order == "descending") and counts[0] != counts[-1]
        assert page.locator("[aria-sort]").get_attribute("aria-sort") == order

    tab_to(page, "studentb")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert page.locator("h1").inner_text() == "Feedback for studentb"
    tab_to(page, "Gradebook.java, line")
    page.keyboard.press("Enter")
    assert page.locator(":focus ins").inner_text() == ";"


def test_a_students_page_shows_their_code_and_tells_changes_apart(page, pages, example):
    seen = set()
    for student in ("studentd_1004", "studente_1005"):
        page.goto((pages / "full" / "feedback" / f"{student}.html").as_uri())
        page.emulate_media(media="print")
        sent = next((example / "export").glob(f"{student}_*.java")).read_text()
        assert page.locator(".line").all_text_contents() == sent.splitlines()
        assert page.locator(".line mark").count() == page.locator(".note").count() > 0
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        seen |= set(page.locator(".note .badge").all_inner_texts())
    assert seen == {"Fixed", "Guess", "Stand-in"}


def test_names_and_code_stay_text(page, pages):
    page.goto((pages / "full" / "index.html").as_uri())
    assert page.locator("main img, main script").count() == 0
    with page.expect_navigation():
        page.locator("tbody a").last.click()
    assert page.locator("h1").inner_text() == f"Feedback for z{MARKUP} #1%"
    assert f"</script>{MARKUP}" in page.locator(".line").inner_text()
    assert page.locator("img, script").count() == 0


def test_hints_give_no_answer(pages):
    full, hints = ((pages / one / "feedback" / "studentd_1004.html").read_text() for one in ("full", "hints"))
    for answer in ("<ins>", "java.util.ArrayList", "<code>count</code>"):
        assert answer in full and answer not in hints
    assert "<mark>cuont</mark>" in hints and "A variable or field does not exist" in hints


def test_no_page_names_another_student(pages):
    paths = list((pages / "full" / "feedback").glob("student*"))
    assert len(paths) == 7
    for path in paths:
        assert [one for one in paths if one.stem.partition("_")[0] in path.read_text()] == [path]

"""What a hover says of the name after `$0`."""

import pytest

from lenient_core import analyze
from lenient_core.ide.describe import describe
from lenient_core.types import infer


def described(marked):
    inference = infer(analyze(marked.replace("$0", ""), mode="snippet"))
    return describe(inference, inference.name_at(marked.index("$0")))


@pytest.mark.parametrize(
    ("marked", "code"),
    [
        ("java.util.Map<String, java.io.File> $0m;", "Map<String, File> m"),
        ("new java.util.$0ArrayList<String>(4);", "ArrayList(int initialCapacity)"),
        ("new java.util.ArrayList<$0String>(4);", "class String"),
        ("class P {} new $0P();", "class P"),
        ("record P(int x) {} new $0P(1);", "P(int x)"),
        ("new $0Runnable() { public void run() {} };", "interface Runnable"),
        ("class A<T extends Number & Comparable<T>> { $0T t; }", "T extends Number & Comparable<T>"),
        ("<T> void f($0T t) {}", "T"),
    ],
)
def test_code(marked, code):
    assert described(marked).code == code


@pytest.mark.parametrize(
    ("marked", "doc"),
    [
        ("/** Class. */ class P { /** Makes. */ P(int x) {} } new $0P(1);", ["Makes."]),
        ("/** Class. */ class P { P(int x) {} } new $0P(1);", ["Class."]),
        ("class I<T> { /** Does. */ void f(T t) {} } class A extends I<A> { void $0f(A a) {} }", ["Does."]),
        ("class I { /** Does. */ void f(int n) {} } class A extends I { void $0f(long n) {} }", []),
        (
            "class I { /** Does.\n@return it */ int f(); }\n"
            "class A extends I { /** {@inheritDoc} Fast.\n@throws E {@inheritDoc} */ int $0f() {} }",
            ["Does.", "Fast.", "@throws E"],
        ),
        (
            "/** {@return 2<sup>n</sup>} As {@link B#g(int, int) that} and {@link B#h}:\n"
            " * <pre>{@code\n *   if (a < b) {\n *     go();\n *   }\n * }</pre>\n * @see B */ class $0A {}",
            ["Returns 2^n. As that and B.h:", "if (a < b) {\n  go();\n}"],
        ),
        ("class A {\r\n/// One\r\n/// two.\r\n@Deprecated int a, $0b; }", ["One two."]),
    ],
)
def test_doc(marked, doc):
    assert [one.text for one in described(marked).doc] == doc


def test_unlikely_alternatives_are_left_out():
    about = described("$0Date d;")
    assert [name for name, _ in about.alternatives] == ["java.sql.Date"]
    assert (about.code, about.package) == ("class Date", "java.util")


def test_a_constructors_link():
    link = described("new $0StringBuilder(4);").link
    assert link.endswith("/java.base/java/lang/StringBuilder.html#%3Cinit%3E%28int%29")


@pytest.mark.parametrize(
    ("name", "library"),
    [
        ("org.openqa.selenium.WebDriver", "org.seleniumhq.selenium:selenium-api"),
        ("javax.validation.constraints.NotNull", "javax.validation:validation-api"),
        ("org.jetbrains.annotations.NotNull", "org.jetbrains:annotations"),
        ("org.junit.platform.suite.api.Suite", "org.junit.platform:junit-platform-suite-api"),
        ("org.apache.http.entity.mime.MultipartEntityBuilder", "org.apache.httpcomponents:httpmime"),
        ("javax.ws.rs.GET", "javax.ws.rs:javax.ws.rs-api"),
    ],
)
def test_coordinates(name, library):
    assert described(f"import {name}$0;").library == library


LIBRARIES = """
    org.springframework.web.bind.annotation.RestController org.springframework.boot.SpringApplication
    org.springframework.security.config.annotation.web.builders.HttpSecurity
    org.springframework.data.jpa.repository.JpaRepository jakarta.servlet.http.HttpServlet javax.ws.rs.GET
    org.junit.Assert org.junit.jupiter.api.Assertions org.mockito.Mockito lombok.Builder javafx.stage.Stage
    com.fasterxml.jackson.databind.ObjectMapper com.google.gson.Gson com.google.common.collect.ImmutableList
    org.apache.commons.lang3.StringUtils org.apache.http.client.methods.HttpGet org.slf4j.Logger
    org.openqa.selenium.WebDriver org.hibernate.Session org.joda.time.DateTime com.google.gwt.core.client.GWT
    com.thoughtworks.xstream.XStream androidx.recyclerview.widget.RecyclerView android.widget.Toast
"""


@pytest.mark.parametrize("name", LIBRARIES.split())
def test_the_index_describes(name):
    about = described(f"import {name}$0;")
    assert about.guess.source == "index"
    assert about.library
    assert name.replace(".", "/") in about.link

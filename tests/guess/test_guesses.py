import pytest

from lenient_core import analyze
from lenient_core.types import Options, infer


def inferred(text, **options):
    return infer(analyze(text, mode="snippet"), Options(**options))


IMPORTS = [
    ("List<String> l = new ArrayList<>();", "java.util.ArrayList java.util.List"),
    ('List l = new List(4); l.select(0); new Frame("x").add(l);', "java.awt.Frame java.awt.List"),
    ("Date d = new Date();", "java.util.Date"),
    ('Date d = Date.valueOf("2020-01-01");', "java.sql.Date"),
    ('Context c = new InitialContext(); c.lookup("x");', "javax.naming.Context javax.naming.InitialContext"),
    ("void f(Context c) { c.startActivity(null); R.id.x++; }", "android.content.Context"),
    ("Timer t = new Timer(100, e -> {}); t.start();", "javax.swing.Timer"),
    ('Logger l = LoggerFactory.getLogger("x");', "org.slf4j.Logger org.slf4j.LoggerFactory"),
    (
        'Document d = Jsoup.parse(""); Element e = d.body();',
        "org.jsoup.Jsoup org.jsoup.nodes.Document org.jsoup.nodes.Element",
    ),
    (
        "Stage s; Scene c = new Scene(new Button());",
        "javafx.scene.Scene javafx.scene.control.Button javafx.stage.Stage",
    ),
    (
        "RootPanel.get().add(new Button());",
        "com.google.gwt.user.client.ui.Button com.google.gwt.user.client.ui.RootPanel",
    ),
    (
        "@Before public void f() {} @Test public void g() { assertEquals(1, 2); }",
        "org.junit.Before org.junit.Test org.junit.Assert.assertEquals",
    ),
    (
        "@BeforeEach void f() {} @Test void g() {}",
        "org.junit.jupiter.api.BeforeEach org.junit.jupiter.api.Test",
    ),
    ("@Entity class A { @Id long id; }", "jakarta.persistence.Entity jakarta.persistence.Id"),
    (
        "import javax.inject.Inject; @Entity class A { JButton b; }",
        "javax.persistence.Entity javax.swing.JButton",
    ),
    ("import java.util.*; class Date {} List<Date> l; Map.Entry<A, B> e;", ""),
    ("User u = new User(); u.setNickname(new Customer().getNickname());", ""),
    (
        "class A { void f() { a(); UUID u = ) ] = ( , [ new = File( ] ] ; b(); } }",
        "java.io.File java.util.UUID",
    ),
    ('<Button android:text="File" />\n<TextView android:text="List" />', ""),
    ('print("Bye"); println(readln());', ""),
    ("Form f = new Kreis();", ""),
    ("Shape s = new Kreis();", ""),
    (
        "JPanel p = new Leinwand(); Shape s = new Polygon();",
        "java.awt.Polygon java.awt.Shape javax.swing.JPanel",
    ),
    ('BufferedReader in; print("Bye");', "java.io.BufferedReader"),
    (
        "@Suite @SelectClasses(A.class) class All {}",
        "org.junit.platform.suite.api.SelectClasses org.junit.platform.suite.api.Suite",
    ),
    ("Scanner in = new Scanner(System.in)\nint n = in.nextInt(;", "java.util.Scanner"),
]


@pytest.mark.parametrize(("text", "expected"), IMPORTS)
def test_imports(text, expected):
    assert [import_.name for import_ in inferred(text).imports()] == expected.split()


def test_the_namespace_setting_overrules_the_text():
    found = inferred("import jakarta.inject.Inject; @Entity class A {}", namespace="javax")
    assert [import_.name for import_ in found.imports()] == ["javax.persistence.Entity"]


VARIABLES = [
    ('button.setOnClickListener(v -> {}); button.setText("Go");', "android.widget.Button"),
    ('pets.add("Rex"); pets.get(0);', "java.util.List<java.lang.String>"),
    ('ages.put("Ann", 31); ages.containsKey("Bo");', "java.util.Map<java.lang.String, java.lang.Integer>"),
    ("grid[0][1] = 'x';", "char[][]"),
    ("q.nextInt(); q.nextLine();", "java.util.Scanner"),
    ("total = System.nanoTime();", "long"),
    ("done = !done;", "boolean"),
    ("list.executeQuery(); list.setString(1, null);", "java.sql.PreparedStatement"),
    ("shade.hashCode(); setBackground(shade); new JPanel();", "java.awt.Color"),
    ("toolbar.setFloatable(false);", "javax.swing.JToolBar"),
    ("surface.paintImmediately(); surface.cacheFrames();", "Surface"),
    ("ink = null; g2d.setColor(ink); g2d.fillOval(1, 2, 3, 4);", "java.awt.Color"),
    ("d.bark(); class Dog { void bark() {} }", "Dog"),
]


@pytest.mark.parametrize("use_model", [True, False])
@pytest.mark.parametrize(("text", "expected"), VARIABLES)
def test_undeclared_variable(text, expected, use_model):
    guesses = inferred(text, use_model=use_model).name_at(0).guesses
    assert (str(guesses[0].type), guesses[0].source) == (expected, "model")
    assert len(guesses) <= 5
    assert sum(guess.confidence for guess in guesses) < 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("getContentPane().setLayout(new BorderLayout());", "java.awt.Container"),
        ("getWidth(); new JPanel();", "int"),
        ("findViewById(R.id.list).setVisibility(View.GONE);", "android.view.View"),
    ],
)
def test_an_inherited_method_gives_what_its_namesakes_do(text, expected):
    guess = inferred(text).name_at(0).guesses[0]
    assert (str(guess.type), guess.source) == (expected, "model")


def test_what_is_cast_to_int_is_first_taken_for_a_fraction():
    guesses = inferred("rate = rate * rate; int steps = (int) (rate * span);").name_at(0).guesses
    labels = [str(guess.type) for guess in guesses]
    # An `int` may come between them, since `span` may be the fraction.
    assert labels[0] == "double"
    assert "float" in labels[:3]


def test_the_index_offers_a_class_that_has_the_members():
    guesses = inferred('out.setEmptyValue("-"); out.add("a");').name_at(0).guesses
    assert [one.type.name for one in guesses if "." in one.type.name][:1] == ["java.util.StringJoiner"]


def test_the_index_vetoes_a_type_without_the_member():
    guesses = inferred("name.nextGaussian();").name_at(0).guesses
    assert "String" not in [guess.type.label for guess in guesses]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("var it = sb.append(1).toString().charAt(0);", "char"),
        ("button.setOnClickListener(it -> {});", "android.view.View"),
    ],
)
def test_what_follows_from_a_guess_is_a_guess(text, expected):
    [guess] = inferred(text).name_at(text.index("it ")).guesses
    assert (str(guess.type), guess.source) == (expected, "model")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("var n = list.size() + 1; list.add(1); list.get(0);", "n ="),
        ("List<String> l; for (var s : l) s.trim();", "trim"),
        ("class A extends JPanel { int n = getWidth(); }", "getWidth"),
        ("String[] s = line.split(null); int n = values.length;", "length"),
        ("var most = Math.max(low, high); low = 1.5; high = 2.5;", "most"),
    ],
)
def test_a_guess_is_passed_on(text, word):
    guess = inferred(text).name_at(text.index(word)).guesses[0]
    assert guess.source == "model"
    assert guess.confidence < 1


def test_a_fact_beside_a_guess_stays_a_fact():
    text = 'String s = ""; int n = s.indexOf(unseen); System.out.println(unseen);'
    found = inferred(text)
    sources = [found.name_at(text.index(word)).guesses[0].source for word in ("s.", "n =", "println")]
    assert sources == ["declared", "declared", "index"]


def test_a_class_that_nothing_declares_has_no_answer():
    found = inferred("Scaner in;")
    assert [(name["text"], len(name["types"])) for name in found.names()] == [("Scaner", 0), ("in", 1)]


def test_a_damaged_model_is_named_and_done_without(tmp_path):
    (tmp_path / "typefix.npz").write_bytes(b"no model")
    found = inferred("List<String> l = names;", models=tmp_path, use_model=True)
    assert [import_.name for import_ in found.imports()] == ["java.util.List"]
    assert "typefix.npz is damaged" in found.notices[0]

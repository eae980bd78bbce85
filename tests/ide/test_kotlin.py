"""A class's rename in Kotlin. `«Cart»` marks each word that must change."""

import pytest

from lenient_core.ide.navigation.kotlin import class_edits
from lenient_core.text.edits import apply_edits

IMPORT = "import shop.«Cart»\n"


def renamed(text, new="Bag"):
    edits = class_edits(text, "shop", "Cart", new, is_in_package=text.startswith("package shop\n"))
    return None if edits is None else apply_edits(text, edits)


@pytest.mark.parametrize(
    "text",
    [
        IMPORT + "fun f(c: «Cart» = «Cart»(), all: List<«Cart»>) = «Cart»::class.java as «Cart»",
        "package shop\nclass Big : «Cart».Factory()",
        "import shop.«Cart».EMPTY\nval c = shop.«Cart»()",
        "import shop.«Cart» as Trolley\nval c = Trolley()",
        IMPORT + 'val s = "Cart \\" ${«Cart».of("Cart") { «Cart»() }} Cart"; val c = «Cart»()',
        IMPORT + 'val s = """Cart "${«Cart».N}""""; val q = \'"\'; val r = \'\\\'\'; val c = «Cart»()',
        IMPORT + "/* Cart /* it's */ Cart */ // Cart's\nfun `a Cart's test`() = «Cart»()",
    ],
)
def test_each_use_changes_and_no_text(text):
    assert renamed(text.replace("«Cart»", "Cart")) == text.replace("«Cart»", "Bag")


@pytest.mark.parametrize(
    "text",
    [
        "import shop.*\nval c = Cart()",
        "package shop\nimport other.Cart\nval c = Cart()",
        "package shop\nimport other.Basket as Cart\nval c = Cart()",
        "package shop\nimport shop.Cart as Trolley\nval c = Cart()",
        "package shop\nclass Page { class Cart }",
        "package shop\nenum class Tab { Home, Cart }",
        "package shop\nval c = Tab.Cart",
        "package shop\nval c = my.shop.Cart()",
        "package shop\nval c = show(Cart = 1)",
        "package shop\nval c = `Cart`()",
        "package shop\nval c: Bag = Cart()",
    ],
)
def test_a_word_that_could_mean_something_else_is_not_touched(text):
    assert renamed(text) is None


def test_a_keyword_of_kotlin_is_no_name_there():
    assert renamed("package shop\nval c = Cart()", "when") is None

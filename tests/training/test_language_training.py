"""The language classifier learns from whatever repositories it is given."""

from lenient_core.snippets.detect.classifier import read_classifier
from training.languages.__main__ import main
from training.sources import Source

JAVA = """\
import java.io.IOException;

public class Till {
    public int total(int price) {
        log.info("adding it up");
        int sum = price * 2;
        return sum;
    }
}
"""
PAGE = "The till adds up all the prices.\n\n```sql\nSELECT name FROM pets\nWHERE age > 3\n```\n"


def test_it_tells_apart_the_languages_that_it_was_shown(tmp_path, monkeypatch):
    (tmp_path / "Till.java").write_text(JAVA)
    (tmp_path / "README.md").write_text(PAGE)
    monkeypatch.setattr("training.languages.__main__.listed_sources", lambda *_: [Source("shop", tmp_path)])
    main([str(tmp_path), "--examples", "400", "--out", str(tmp_path / "languages.json")])
    model = read_classifier(tmp_path / "languages.json")

    def language(*shapes):
        found = model.probabilities(shapes)
        return model.languages[found.index(max(found))]

    assert language("int count = size * 2;") == "Java"
    assert language("SELECT owner FROM shops", "WHERE size > 9") == "SQL"
    assert model.foreignness("at shop.Till.open(Till.java:12)") > 0.5 > model.foreignness("return count;")

import pytest

SOURCE = """\
package shop;

import java.util.List;

public abstract class Till extends Base implements Closeable {
    enum Coin { PENNY(1), POUND(100); Coin(int value) { } }

    record Sale(int amount, String note) { }

    private final int[] counts = {1, 2};

    public Till(List<Integer> floats) throws Exception {
        this.floats = floats;
    }

    abstract void ring();

    @Override
    public int totalOfN(int from, int to) {
        int runningSum = 0;
        for (int i = from; i <= to; i++) {
            if (valid(i, to) && counts[i] >= 2) {
                runningSum += add(new Sale(i, "sale " + i));
            } else if (i == 0) {
                throw new IllegalStateException("none");
            }
        }
        floats.forEach(each -> show(each));
        return runningSum;
    }

    void close() {
    }
}
"""


@pytest.fixture
def source():
    return SOURCE


@pytest.fixture
def corpus(torch, tmp_path):
    """A prepared corpus of three files."""
    from training.corpus import usable_files, write_corpus
    from training.sources import Source

    folder = tmp_path / "java"
    folder.mkdir()
    for number in range(3):
        (folder / f"Till{number}.java").write_text(SOURCE.replace("OfN", f"Of{number}"))
    write_corpus(usable_files([Source("tills", folder)], 10), tmp_path / "corpus.npz")
    return tmp_path / "corpus.npz"

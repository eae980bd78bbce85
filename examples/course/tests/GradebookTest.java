import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class GradebookTest {
    private Gradebook bookOf(int... marks) {
        Gradebook book = new Gradebook();
        for (int mark : marks) {
            book.add(mark);
        }
        return book;
    }

    @Test
    void averagesTheMarks() {
        double average = bookOf(70, 75).average();
        assertEquals(72.5, average, 1e-9);
    }

    @Test
    void findsTheHighestMark() {
        int highest = bookOf(61, 94, 80).highest();
        assertEquals(94, highest);
    }

    @Test
    void countsThePasses() {
        int passes = bookOf(Scale.PASS - 1, Scale.PASS, Scale.A).passes();
        assertEquals(2, passes);
    }
}

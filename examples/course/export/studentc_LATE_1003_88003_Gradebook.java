package lab3;

import java.util.ArrayList;
import java.util.List;

public class Gradebook {
    private final List<Integer> marks = new ArrayList<>();

    public void add(int mark) {
        marks.add(mark);
    }

    public double avarage() {
        double total = 0;
        for (int mark : marks) {
            total += mark;
        }
        return total / marks.size();
    }

    public int highest() {
        int best = 0;
        for (int mark : marks) {
            best = Math.max(best, mark);
        }
        return best;
    }

    public int passes() {
        int count = 0;
        for (int mark : marks) {
            if (mark >= Scale.PASS) {
                count++;
            }
        }
        return count;
    }
}

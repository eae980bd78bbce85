import java.util.ArrayList;
import java.util.List;

public class Gradebook {
    private final List<Integer> marks = new ArrayList<>();

    public void add(int mark) {
        marks.add(mark);
    }

}

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;

public class Library {
    private final List<String> titles = new ArrayList<>();
    private final Map<String, Integer> loans = new HashMap<>();

    void add(String title) {
        if (!titles.contains(title)) {
            titles.add(title);
        }
    }

    boolean lend(String title, int days) {
        if (!titles.contains(title) || loans.containsKey(title)) {
            return false;
        }
        loans.put(title, days);
        return true;
    }

    double fines(int limit) {
        double total = 0;
        for (int days : loans.values()) {
            if (days > limit) {
                total += (days - limit) * 0.25;
            }
        }
        return total;
    }

    public static void main(String[] args) {
        Library library = new Library();
        Scanner in = new Scanner(System.in);
        while (in.hasNextLine()) {
            String[] words = in.nextLine().split(" ");
            if (words[0].equals("add")) {
                library.add(words[1]);
            } else if (library.lend(words[1], Integer.parseInt(words[2]))) {
                System.out.println("Lent " + words[1]);
            } else {
                System.out.println("Not available");
            }
        }
        System.out.printf("Fines: %.2f%n", library.fines(14));
    }
}

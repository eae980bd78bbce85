import java.util.List;

public class Greeter {
    public static void main(String[] args) {
        List<String> names = List.of("Ada", "Grace", "Linus")
        for (String name : names) {
            if (name.startsWith("G")) {
                System.out.println("Hello, " + name + "!";
            }
    }

    static int twice(int n) {
        return 2 * n;
    }
}

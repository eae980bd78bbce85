package lab3;

public class Main {
    public static void main(String[] args) {
        Gradebook book = new Gradebook();
        book.add(82);
        System.out.println("Average: " + book.avarage());
    }
}

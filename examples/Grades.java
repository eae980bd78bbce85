public class Grades {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[] marks = new int[3];
        for (int i = 0; i < marks.length(); i++) {
            marks[i] = in.nextInt()
        }
        System.out.println("Average: " + avrage(marks));
    }

    static double average(int[] marks) {
        double total = 0;
        for (int mark : marks) {
            total += mark;
        }
        return total / marks.length;
    }
}

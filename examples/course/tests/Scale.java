/** Starter code: the lowest mark for each letter. */
public class Scale {
    public static final int A = 90;
    public static final int B = 75;
    public static final int PASS = 50;
}

import java.util.Scanner;

/** The largest sum of a non-empty subarray, in one pass. */
public class Solution {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        long best = Long.MIN_VALUE, endingHere = 0;
        for (int n = input.nextInt(); n > 0; n--) {
            long value = input.nextLong();
            endingHere = Math.max(endingHere + value, value);
            best = Math.max(best, endingHere);
        }
        System.out.println(best);
    }
}

import java.util.Scanner;

/** Plays tic-tac-toe as on HackerRank: a mark and the rows come in, a row and column go out. */
public class StdinAgent {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        input.next();
        for (int row = 0; input.hasNext(); row++) {
            int column = input.next().indexOf('_');
            if (column >= 0) {
                System.out.println(row + " " + column);
                return;
            }
        }
    }
}

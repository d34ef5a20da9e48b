import java.util.List;

public class AgentTest {
    private static final List<String> MOVES = List.of("1", "2");

    /** Stands in for hotbout: take one or two of five stones, and the last one wins. */
    private static Agent.Node after(List<String> line) {
        int left = 5 - line.stream().mapToInt(Integer::parseInt).sum();
        int seat = line.size() % 2;
        List<String> moves = MOVES.subList(0, Math.min(2, left));
        return new Agent.Node(left == 0 ? "over" : "to_move", seat, 0, 2 * seat - 1, moves, "");
    }

    public static void main(String[] arguments) {
        Agent.Turn turn = new Agent.Turn(0, "", MOVES, true, 0, 1000, 0);
        String move = new Agent(turn, AgentTest::after).choose();
        if (!move.equals("2")) throw new AssertionError("only 2 wins, and it plays " + move);
        System.out.println("ok");
    }
}

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Alpha-beta, one ply deeper each time. Anything that you print must go to System.err. */
public class Agent {
    /** What an agent is told. Its limit is nodes or depth, or if both are 0 the CPU time timeMs. */
    public record Turn(
            int seat, String position, List<String> moves, boolean lookAhead,
            long timeMs, long nodes, int depth) {}

    /** A position further on. status is "to_move", "chance" or "over"; result is 1, 0 or -1. */
    public record Node(
            String status, int seat, double lead, int result, List<String> moves, String position) {}

    private static final double WIN = 1e10;

    private final Turn turn;
    private final Function<List<String>, Node> after;
    private final long deadline;
    private final List<String> line = new ArrayList<>();
    private long visited = 0;

    /** after gives the position after a list of moves. */
    public Agent(Turn turn, Function<List<String>, Node> after) {
        this.turn = turn;
        this.after = after;
        deadline = System.nanoTime() + Math.min(100, turn.timeMs() / 10) * 1_000_000;
    }

    /** Picks one of the turn's moves. */
    public String choose() {
        List<String> moves = new ArrayList<>(turn.moves());
        int plies = turn.depth() > 0 ? turn.depth() : 20;
        for (int depth = 0; depth < plies && turn.lookAhead() && moves.size() > 1; depth++) {
            double best = Double.NEGATIVE_INFINITY;
            for (String move : List.copyOf(moves)) {
                double worth = value(move, depth, best, Double.POSITIVE_INFINITY);
                if (isSpent()) return moves.get(0);
                if (worth > best) {
                    best = worth;
                    moves.remove(move);
                    moves.add(0, move);
                }
            }
        }
        return moves.get(0);
    }

    private boolean isSpent() {
        if (turn.depth() > 0) return false;
        return turn.nodes() > 0 ? visited >= turn.nodes() : System.nanoTime() > deadline;
    }

    /** The worth to this seat of one more move at the end of the line. */
    private double value(String move, int depth, double alpha, double beta) {
        visited++;
        line.add(move);
        Node node = after.apply(line);
        // A better evaluation of node.position() goes here.
        double worth = node.status().equals("over") ? node.result() * WIN : node.lead();
        if (node.status().equals("to_move") && depth > 0) {
            boolean isMine = node.seat() == turn.seat();
            for (String next : node.moves()) {
                if (alpha >= beta || isSpent()) break;
                double found = value(next, depth - 1, alpha, beta);
                if (isMine) alpha = Math.max(alpha, found);
                else beta = Math.min(beta, found);
            }
            worth = isMine ? alpha : beta;
        }
        line.remove(line.size() - 1);
        return worth;
    }
}

import java.util.List;
import java.util.Random;

public class Agent {
    /**
     * Picks one of the legal moves, at random. timeMs is the CPU time that is left.
     * Anything that you print must go to System.err.
     */
    public static String choose(String position, List<String> moves, long timeMs, long seed) {
        return moves.get(new Random(seed + position.hashCode()).nextInt(moves.size()));
    }
}

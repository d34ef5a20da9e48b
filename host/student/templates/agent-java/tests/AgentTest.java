import java.util.List;

public class AgentTest {
    public static void main(String[] arguments) {
        List<String> moves = List.of({{moves}});
        String move = Agent.choose("{{position}}", moves, 1000, 1);
        if (!moves.contains(move)) throw new AssertionError(move + " is no legal first move");
        System.out.println("ok");
    }
}

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** Speaks to hotbout in lines of JSON. Texts keep their JSON escapes, and so can be sent back. */
public class Main {
    private static final Scanner INPUT = new Scanner(System.in, StandardCharsets.UTF_8);
    private static final PrintStream OUTPUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);

    public static void main(String[] arguments) {
        while (INPUT.hasNextLine()) {
            String json = INPUT.nextLine();
            Agent.Turn turn = new Agent.Turn(
                    (int) number(json, "seat"),
                    text(json, start(json, "position")),
                    moves(json),
                    json.startsWith("true", start(json, "look_ahead")),
                    (long) number(json, "time_ms"),
                    (long) number(json, "nodes"),
                    (int) number(json, "depth"));
            OUTPUT.println("{\"move\": \"" + new Agent(turn, Main::after).choose() + "\"}");
        }
    }

    private static Agent.Node after(List<String> line) {
        OUTPUT.println("{\"after\": [\"" + String.join("\",\"", line) + "\"]}");
        String json = INPUT.nextLine();
        if (json.startsWith("{\"error\"")) throw new IllegalStateException(json);
        return new Agent.Node(
                text(json, start(json, "status")),
                (int) number(json, "seat"),
                number(json, "lead"),
                (int) number(json, "result"),
                moves(json),
                text(json, start(json, "position")));
    }

    /** Where the value of a key starts. */
    private static int start(String json, String key) {
        return json.indexOf("\"" + key + "\":") + key.length() + 3;
    }

    /** A key's number, or 0 for null. */
    private static double number(String json, String key) {
        int start = start(json, key);
        if (json.startsWith("null", start)) return 0;
        return Double.parseDouble(json.substring(start, json.indexOf(',', start)));
    }

    /** The text whose opening quote is at this place. */
    private static String text(String json, int quote) {
        int end = quote + 1;
        while (json.charAt(end) != '"') end += json.charAt(end) == '\\' ? 2 : 1;
        return json.substring(quote + 1, end);
    }

    private static List<String> moves(String json) {
        List<String> moves = new ArrayList<>();
        for (int at = start(json, "moves"); json.startsWith("\"", at + 1) && json.charAt(at) != ']'; ) {
            moves.add(text(json, at + 1));
            at += moves.get(moves.size() - 1).length() + 3;
        }
        return moves;
    }
}

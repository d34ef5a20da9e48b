import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.List;

/** Speaks to hotbout: each line of JSON on stdin is a turn, and a line on stdout answers it. */
public class Main {
    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            String position = between(line, "\"position\":\"", "\"");
            List<String> moves = Arrays.asList(between(line, "\"moves\":[\"", "\"]").split("\",\""));
            long timeMs = number(between(line, "\"time_ms\":", ","));
            long seed = number(between(line, "\"seed\":", ","));
            System.out.printf("{\"move\": \"%s\"}%n", Agent.choose(position, moves, timeMs, seed));
        }
    }

    private static String between(String line, String before, String after) {
        int start = line.indexOf(before) + before.length();
        return line.substring(start, line.indexOf(after, start));
    }

    private static long number(String text) {
        return text.equals("null") ? 0 : Long.parseLong(text);
    }
}

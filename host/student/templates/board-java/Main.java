import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads k on stdin and the board from board.txt, and prints a cell. */
public class Main {
    public static void main(String[] arguments) throws IOException {
        String size = new BufferedReader(new InputStreamReader(System.in)).readLine();
        String cells = Files.readString(Path.of("board.txt")).strip();
        System.out.println(Agent.choose(Integer.parseInt(size.strip()), cells));
    }
}

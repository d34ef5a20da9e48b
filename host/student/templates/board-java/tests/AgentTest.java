class AgentTest {
    public static void main(String[] arguments) {
        int cell = Agent.choose(3, "XOXXO_OXO");
        if (cell != 5) throw new AssertionError("only cell 5 is free, and it chose " + cell);
        System.out.println("it takes the last free cell");
    }
}

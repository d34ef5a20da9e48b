class Agent {
    /**
     * Plays the free cell nearest the centre. There are k * k cells, each 'X' (yours), 'O' or '_'.
     * Anything that you print must go to System.err.
     */
    static int choose(int k, String cells) {
        int best = cells.indexOf('_');
        for (int cell = best; cell >= 0; cell = cells.indexOf('_', cell + 1)) {
            if (distance(k, cell) < distance(k, best)) best = cell;
        }
        return best;
    }

    private static int distance(int k, int cell) {
        return Math.abs(2 * (cell / k) - k + 1) + Math.abs(2 * (cell % k) - k + 1);
    }
}

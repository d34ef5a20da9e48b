// Gives the number of a free cell. There are k * k cells, each 'X' (yours), 'O' or '_'.
int choose(int k, const char *cells);

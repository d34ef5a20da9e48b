// Speaks to hotbout: each line of JSON on stdin is a turn, and a line on stdout answers it.
#include <iomanip>
#include <iostream>
#include <sstream>

#include "agent.hpp"

// A stream that starts at a key's value.
static std::istringstream value_of(const std::string &line, const std::string &key) {
    std::string label = '"' + key + "\":";
    return std::istringstream(line.substr(line.find(label) + label.size()));
}

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        Turn turn;
        value_of(line, "position") >> std::quoted(turn.position);
        value_of(line, "time_ms") >> turn.time_ms;
        value_of(line, "seed") >> turn.seed;
        std::istringstream moves = value_of(line, "moves");
        // A bracket or a comma comes before each move.
        for (std::string move; moves.get() != ']' && moves >> std::quoted(move);) {
            turn.moves.push_back(move);
        }
        std::string move = choose(turn);
        std::cout << "{\"move\": " << std::quoted(move) << "}" << std::endl;
    }
}

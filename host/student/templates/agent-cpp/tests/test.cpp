#include <algorithm>
#include <cassert>
#include <iostream>

#include "../agent.hpp"

int main() {
    Turn turn;
    turn.position = "{{position}}";
    turn.moves = { {{moves}} };
    turn.time_ms = 1000;
    assert(std::ranges::count(turn.moves, choose(turn)) == 1);
    std::cout << "the first move is legal\n";
}

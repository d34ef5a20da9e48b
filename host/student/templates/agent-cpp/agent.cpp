#include "agent.hpp"

#include <functional>
#include <random>

// Plays at random. Anything that you print must go to std::cerr.
std::string choose(const Turn &turn) {
    std::mt19937_64 dice(turn.seed ^ std::hash<std::string>{}(turn.position));
    return turn.moves[dice() % turn.moves.size()];
}

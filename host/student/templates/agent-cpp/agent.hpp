#pragma once

#include <cstdint>
#include <string>
#include <vector>

// What an agent is told when it must move.
struct Turn {
    std::string position;
    std::vector<std::string> moves; // the legal ones; there is at least one
    long time_ms = 0;               // the CPU time that is left
    std::uint64_t seed = 0;
};

// Gives one of the turn's moves.
std::string choose(const Turn &turn);

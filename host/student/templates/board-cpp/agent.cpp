#include "agent.hpp"

#include <cstdlib>

// Plays the free cell nearest the centre. Anything that you print must go to std::cerr.
int choose(int k, const std::string &cells) {
    int best = 0;
    int nearest = 2 * k; // further than any corner
    for (int cell = 0; cell < k * k; cell++) {
        int distance = std::abs(2 * (cell / k) - k + 1) + std::abs(2 * (cell % k) - k + 1);
        if (cells[cell] == '_' && distance < nearest) {
            best = cell;
            nearest = distance;
        }
    }
    return best;
}

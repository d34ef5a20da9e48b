#include <cassert>
#include <cstdio>

#include "../agent.hpp"

int main() {
    assert(choose(3, "XOXXO_OXO") == 5);
    std::puts("it takes the last free cell");
}

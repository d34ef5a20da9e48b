#include <assert.h>
#include <stdio.h>

#include "../agent.h"

int main(void) {
    assert(choose(3, "XOXXO_OXO") == 5);
    puts("it takes the last free cell");
}

/* Runs TestU01's SmallCrush, or Crush if there is an argument, on 32-bit words from standard input. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <testu01/bbattery.h>
#include <testu01/swrite.h>
#include <testu01/unif01.h>

static unsigned next_word(void) {
    static uint32_t words[1 << 14];
    static size_t next, len;
    if (next == len) {
        next = 0;
        len = fread(words, sizeof *words, sizeof words / sizeof *words, stdin);
        if (len == 0) exit(EXIT_FAILURE);
    }
    return words[next++];
}

int main(int argc, char **argv) {
    swrite_Basic = FALSE;
    (argc > 1 ? bbattery_Crush : bbattery_SmallCrush)(unif01_CreateExternGenBits("gaussfill", next_word));
}

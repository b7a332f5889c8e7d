/* Draws frames with ncurses for the `terminal` suite, which compiles and runs it. See mod.rs.
 *
 * For each frame, standard input has a count and that many `struct put`s. The answer on standard output is a `struct answer`,
 * and then the bytes that ncurses sent to its terminal. Numbers are in the machine's own byte order. */

#define _XOPEN_SOURCE 700
#define NCURSES_WIDECHAR 1

#include <curses.h>
#include <locale.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* mod.rs knows this exit status. */
#define EXIT_OUT_OF_PAIRS 3

/* There are twice as many slots as the terminal has pairs, so that a search ends soon. */
#define SLOT_BITS 17
#define SLOT_COUNT (1 << SLOT_BITS)

struct put {
    uint32_t x, y, character, foreground, background;
};

struct answer {
    uint64_t drawing_ns, encoding_ns, byte_count;
};

struct slot {
    uint32_t foreground, background;
    /* It is 0 while the slot is free. */
    int pair;
};

static struct slot slots[SLOT_COUNT];
static int last_pair;

static void require(bool condition, const char *problem) {
    if (!condition) {
        fprintf(stderr, "the ncurses driver %s\n", problem);
        exit(EXIT_FAILURE);
    }
}

static uint64_t now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

/* The colour pair for two colours. A hash table is quicker than `alloc_pair`, which searches a tree.
 *
 * No pair is used again for other colours, since ncurses searches the whole screen each time that one is. */
static int pair_of(uint32_t foreground, uint32_t background) {
    uint32_t index = (foreground * 0x9e3779b1u + background * 0x85ebca77u) >> (32 - SLOT_BITS);
    while (slots[index].pair != 0) {
        if (slots[index].foreground == foreground && slots[index].background == background) {
            return slots[index].pair;
        }
        index = (index + 1) % SLOT_COUNT;
    }

    last_pair += 1;
    if (last_pair >= COLOR_PAIRS || last_pair >= SLOT_COUNT) {
        exit(EXIT_OUT_OF_PAIRS);
    }
    require(init_extended_pair(last_pair, (int)foreground, (int)background) == OK, "has no direct colour");
    slots[index] = (struct slot){foreground, background, last_pair};
    return last_pair;
}

static void draw(const struct put *put) {
    wchar_t text[] = {(wchar_t)put->character, 0};
    int pair = pair_of(put->foreground, put->background);
    cchar_t cell;
    setcchar(&cell, text, A_NORMAL, 0, &pair);
    /* This is quicker than `mvadd_wch`, which also looks for control characters and wraps lines. */
    mvadd_wchnstr((int)put->y, (int)put->x, &cell, 1);
}

/* Starts ncurses with a file for its terminal, whose type and size come from the environment. */
static void start_ncurses(FILE *terminal) {
    require(setlocale(LC_ALL, "C.UTF-8") != NULL, "has no UTF-8 locale");
    require(newterm(NULL, terminal, terminal) != NULL, "cannot open its terminal");
    start_color();
    /* It may scroll, and insert and delete lines and characters. */
    idlok(stdscr, TRUE);
    idcok(stdscr, TRUE);
    /* It need not place the cursor, or look for input as it draws. */
    curs_set(0);
    leaveok(stdscr, TRUE);
    typeahead(-1);
}

/* Sends `answer` with all that has been written to `terminal`, and rewinds that. */
static void send_answer(struct answer answer, int terminal) {
    off_t length = lseek(terminal, 0, SEEK_CUR);
    char *bytes = malloc((size_t)length + 1);
    require(bytes != NULL && pread(terminal, bytes, (size_t)length, 0) == length, "cannot read its output");
    lseek(terminal, 0, SEEK_SET);

    answer.byte_count = (uint64_t)length;
    fwrite(&answer, sizeof answer, 1, stdout);
    fwrite(bytes, 1, (size_t)length, stdout);
    require(fflush(stdout) == 0, "cannot answer");
    free(bytes);
}

int main(void) {
    FILE *terminal = tmpfile();
    require(terminal != NULL, "cannot make a temporary file");
    start_ncurses(terminal);

    struct put *puts = NULL;
    uint32_t count;
    while (fread(&count, sizeof count, 1, stdin) == 1) {
        puts = realloc(puts, count * sizeof *puts);
        require(puts != NULL && fread(puts, sizeof *puts, count, stdin) == count, "cannot read a frame");

        uint64_t began = now_ns();
        for (uint32_t index = 0; index < count; index++) {
            draw(&puts[index]);
        }
        uint64_t drawn = now_ns();
        refresh();
        uint64_t encoded = now_ns();

        send_answer((struct answer){.drawing_ns = drawn - began, .encoding_ns = encoded - drawn}, fileno(terminal));
    }
    return EXIT_SUCCESS;
}

/* Stands in for the parts of conio.h that games use. */
#pragma once
#include <stdio.h>

/* The checker types whole lines, so a key is the start of the next one. As on Windows, what
 * scanf has left unread does not count. */
static inline int getch(void) {
    char line[256] = "\n";
    FILE *keyboard = fopen("/dev/tty", "r");
    fflush(stdout);
    if (keyboard) {
        fgets(line, sizeof line, keyboard);
        fclose(keyboard);
    }
    return line[0] == '\n' ? '\r' : line[0];
}

static inline void clrscr(void) {}
static inline void gotoxy(int x, int y) {}

#define _getch getch
#define getche getch
#define _getche getch

/* Stands in for the parts of windows.h that games use. Sounds, colours and pauses do nothing. */
#pragma once
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE;
typedef unsigned long DWORD;
typedef unsigned short WORD;
typedef int BOOL;
typedef struct { short X, Y; } COORD;

#define TRUE 1
#define FALSE 0
#define CP_UTF8 65001
#define STD_OUTPUT_HANDLE 1
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8

static inline void Sleep(DWORD milliseconds) {}
static inline BOOL Beep(DWORD pitch, DWORD milliseconds) { return TRUE; }
static inline HANDLE GetStdHandle(DWORD which) { return 0; }
static inline BOOL SetConsoleCP(unsigned page) { return TRUE; }
static inline BOOL SetConsoleOutputCP(unsigned page) { return TRUE; }
static inline BOOL SetConsoleTitle(const char *title) { return TRUE; }
static inline BOOL SetConsoleTextAttribute(HANDLE console, WORD colour) { return TRUE; }
static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD place) { return TRUE; }

/* The checker's dice for C and C++. The linker sends the program's rand and srand here.
 * GUESS_DICE holds a seed, how many draws are forced, a side, and the value to force. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

#ifdef __cplusplus
extern "C" {
#endif

int __real_rand(void);
void __real_srand(unsigned);

static unsigned seed;
static int forced, value;

__attribute__((constructor(101))) static void load(void) {
    const char *dice = getenv("GUESS_DICE");
    if (dice) sscanf(dice, "%u %d %*d %d", &seed, &forced, &value);
}

/* Any seed but the clock is the program's own choice, and may be its fault. */
void __wrap_srand(unsigned given) {
    struct timeval now;
    gettimeofday(&now, 0);
    __real_srand((unsigned)now.tv_sec - given < 5 ? seed += 0x9e3779b9 : given);
}

int __wrap_rand(void) {
    if (forced == 0) return __real_rand();
    forced--;
    return value;
}

#ifdef __cplusplus
}
#endif

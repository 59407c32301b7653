/* Seeded from the clock, so every run within one second has the same secret. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    srand((unsigned)time(NULL));
    int secret = rand() % 100 + 1, guess;
    for (int attempt = 1; attempt <= 5; attempt++) {
        printf("Attempt %d/5, between 1 and 100: ", attempt);
        if (scanf("%d", &guess) != 1) return 1;
        if (guess == secret) return puts("Correct!") < 0;
        puts(guess < secret ? "Bigger" : "Smaller");
    }
    puts("No luck.");
}

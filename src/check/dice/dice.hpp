// The checker's dice for C++, found in place of <random>. Only the ends can be forced.
// GUESS_DICE holds a seed, how many draws are forced, and whether to the highest or the lowest.
#pragma once
#include_next <random>

#include <cstdio>
#include <cstdlib>

namespace std {
template <class T = int> struct guess_distribution : uniform_int_distribution<T> {
    using uniform_int_distribution<T>::uniform_int_distribution;
    using uniform_int_distribution<T>::operator();

    template <class Engine> T operator()(Engine &engine) {
        static int drawn;
        int forced = 0, is_highest = 0;
        if (const char *dice = getenv("GUESS_DICE")) sscanf(dice, "%*u %d %d", &forced, &is_highest);
        if (drawn++ < forced) return is_highest ? this->b() : this->a();
        return uniform_int_distribution<T>::operator()(engine);
    }
};

template <class T> guess_distribution(T, T) -> guess_distribution<T>;
}

#define uniform_int_distribution guess_distribution

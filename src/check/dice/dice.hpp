// The checker's dice for C++, found in place of <random>.
// GUESS_DICE holds a seed, how many draws are forced, a side, and the value to force.
#pragma once
#include_next <random>

#include <cstdio>
#include <cstdlib>

namespace std {
struct guess_dice {
    unsigned seed = 0, value = 0;
    int forced = 0, is_highest = 0;

    guess_dice() {
        const char *dice = getenv("GUESS_DICE");
        if (dice) sscanf(dice, "%u %d %d %u", &seed, &forced, &is_highest, &value);
    }

    bool is_forced() { return forced > 0 && forced--; }
};

template <class T = int> struct guess_distribution : uniform_int_distribution<T> {
    using uniform_int_distribution<T>::uniform_int_distribution;
    using uniform_int_distribution<T>::operator();

    template <class Engine> T operator()(Engine &engine) {
        static guess_dice dice;
        if (dice.is_forced()) return dice.is_highest ? this->b() : this->a();
        return uniform_int_distribution<T>::operator()(engine);
    }
};

template <class T> guess_distribution(T, T) -> guess_distribution<T>;

// For a program that takes the remainder of a draw itself.
template <class Fair> struct guess_engine : Fair {
    using Fair::Fair;

    typename Fair::result_type operator()() {
        static guess_dice dice;
        return dice.is_forced() ? dice.value : Fair::operator()();
    }
};

struct guess_seeds : random_device {
    using random_device::random_device;

    result_type operator()() {
        static mt19937 seeds(guess_dice().seed);
        return seeds();
    }
};

// A forced device gives one seed, so every engine that it may seed is forced too.
using guess_device = guess_engine<guess_seeds>;
using guess_mt = guess_engine<mt19937>;
using guess_mt_64 = guess_engine<mt19937_64>;
using guess_default = guess_engine<default_random_engine>;
using guess_minstd = guess_engine<minstd_rand>;
using guess_minstd_0 = guess_engine<minstd_rand0>;
using guess_ranlux_24 = guess_engine<ranlux24>;
using guess_ranlux_48 = guess_engine<ranlux48>;
using guess_knuth = guess_engine<knuth_b>;
}

#define uniform_int_distribution guess_distribution
#define random_device guess_device
#define mt19937 guess_mt
#define mt19937_64 guess_mt_64
#define default_random_engine guess_default
#define minstd_rand guess_minstd
#define minstd_rand0 guess_minstd_0
#define ranlux24 guess_ranlux_24
#define ranlux48 guess_ranlux_48
#define knuth_b guess_knuth

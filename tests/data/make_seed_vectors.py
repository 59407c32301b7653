"""Prints what CPython draws, one case a line: seed, min, max, five secrets.

    python3 tests/data/make_seed_vectors.py > tests/data/seed-vectors.txt
"""
import random

SEEDS = [0, 1, -1, 20, 40917, -40917, 2**32 - 1, 2**32, 2**64, -(2**200) + 7]
RANGES = [(1, 2), (1, 100), (1, 128), (-50, 50), (1, 2**32 - 1), (1, 2**32),
          (-(2**63), -(2**63) + 2), (0, 2**63 - 1), (-(2**63), 2**63 - 2), (-(2**63), 2**63 - 1)]
CASES = [(seed, *bounds) for seed in SEEDS for bounds in RANGES] + [(10**4300 - 1, 1, 100)]

for seed, low, high in CASES:
    random.seed(seed)
    print(seed, low, high, *(random.randint(low, high) for _ in range(5)))

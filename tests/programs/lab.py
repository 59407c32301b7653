"""The lab exercise. FAULT names one mistake to make."""
import os
import random

fault = os.environ.get("FAULT")
seed = input("What seed should be used? ")
random.seed(seed if fault == "seed-as-text" else int(seed))
while True:
    low = int(input("What is the lower bound? "))
    high = int(input("What is the upper bound? "))
    if low < high or fault == "no-bounds-check":
        break
    print("Lower bound must be less than upper bound.")
secret = random.randint(low, high - (fault == "never-the-top"))
while True:
    guess = input("What is your guess? ")
    guess = guess if fault == "compares-text" else int(guess)
    if not low <= guess <= high:
        print("Stay between", low, "and", high)
    elif guess == secret:
        break
    else:
        print("Nope, too low." if guess < secret else "Nope, too high.")
print("You got it!")

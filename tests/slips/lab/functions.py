import random


def bounds():
    while True:
        low = int(input("What is the lower bound? "))
        high = int(input("What is the upper bound? "))
        if low < high:
            return low, high
        print("Lower bound must be less than upper bound.")


def guess_in(low, high):
    guess = int(input("What is your guess? "))
    while not low <= guess <= high:
        print("Keep to the bounds.")
        guess = int(input("What is your guess? "))
    return guess


random.seed(int(input("What seed should be used? ")))
low, high = bounds()
secret = random.randint(low, high)
while True:
    guess = guess_in(low, high)
    if guess == secret:
        print("You got it!")
        break
    if guess > secret:
        print("Nope, too high.")
    if guess < secret:
        print("Nope, too low.")

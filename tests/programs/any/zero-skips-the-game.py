import random

secret, guess = random.randrange(100), 0
while guess != secret:
    guess = int(input("Guess a number from 1 to 100: "))
    if guess != secret:
        print("Too low." if guess < secret else "Too high.")
print("Correct!")

import random

secret = random.randint(1, 1000)
guess = int(input("Guess a number from 1 to 1000: "))
while guess != secret:
    print("Too low." if guess < secret else "Too high.")
    guess = int(input("Guess a number from 1 to 1000: "))
    if guess == secret:
        print("Correct!")

import random

secret = random.randint(1, 100)
print("My number is between 1 and 100.")
while (guess := int(input("Your guess: "))) != secret:
    if abs(guess - secret) <= 5:
        print("Close, but too high." if guess < secret else "Close, but too low.")
    else:
        print("Too low." if guess < secret else "Too high.")
print("Correct!")

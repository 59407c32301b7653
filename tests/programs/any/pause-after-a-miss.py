import random

secret = random.randint(1, 100)
print("My number is between 1 and 100.")
while (guess := int(input("Your guess: "))) != secret:
    print("Too low." if guess < secret else "Too high.")
    input("Press Enter to continue...")
print("Correct!")

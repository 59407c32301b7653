"""The usual beginner's program. The checker's benchmark uses it too."""
import random

while True:
    secret = random.randint(1, 100)
    print("I am thinking of a number between 1 and 100. You have 7 tries.")
    for left in range(6, -1, -1):
        guess = int(input("Your guess: "))
        if guess == secret:
            print("Correct!")
            break
        print("Too low!" if guess < secret else "Too high!", left, "tries left.")
    else:
        print("Out of tries. The number was", secret)
    if input("Play again? (y/n) ") != "y":
        break

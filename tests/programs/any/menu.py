"""A main menu, bounds of the player's choosing, and replies picked at random."""
import random

while input("1. Play\n2. Quit\n> ") == "1":
    low, high = int(input("Lowest number: ")), int(input("Highest number: "))
    secret = random.randint(low, high)
    while (guess := int(input("Take a guess: "))) != secret:
        print(random.choice(["Nope.", "Not quite!", "Sorry."]), end=" ")
        print("Mine is bigger." if guess < secret else "Mine is smaller.")
    print(random.choice(["Nice one!", "Wow.", "Nailed it."]))

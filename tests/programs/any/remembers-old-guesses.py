import random

tried = set()
again = "y"
while again == "y":
    secret = random.randint(1, 50)
    print("My number is between 1 and 50.")
    while (guess := int(input("Your guess: "))) != secret:
        if guess in tried:
            print("You have tried that already.")
        else:
            print("Too low." if guess < secret else "Too high.")
        tried.add(guess)
    print("Correct!")
    again = input("Play again? (y/n) ")

import random
while True:
    random.seed(int(input("Give me any number to shuffle with: ")))
    hidden = random.randint(1, 50)
    while (n := int(input("Pick from 1 to 50: "))) != hidden:
        print("That is too low." if n < hidden else "That is too high.")
    if input("Correct! Play again? (y/n) ") != "y":
        break

import random
print("I think of a number between 1 and 100.")
top = 10 if input("1. Easy (1-10)\n2. Hard (1-100)\nLevel: ") == "1" else 100
hidden = random.randint(1, top)
while (n := int(input("Your try: "))) != hidden:
    print("That is too low." if n < hidden else "That is too high.")
print("Correct, well played.")

import random
seedVal = int(input("What seed should be used? "))
random.seed(seedVal)
lower = int(input("What is the lower bound? "))
upper = int(input("What is the upper bound? "))
while lower >= upper:
    print("Lower bound must be less than upper bound.")
    lower = int(input("What is the lower bound? "))
    upper = int(input("What is the upper bound? "))
n = random.randint(lower, upper)
while True:
    g = int(input("What is your guess? "))
    if g < lower or g > upper:
        print("Please stay between the bounds.")
    if g < n:
        print("Nope, too low.")
    elif g > n:
        print("Nope, too high.")
    else:
        print("You got it!")
        break

import random

seedVal = int(input("What seed should be used? "))
random.seed(seedVal)
lower = int(input("What is the lower bound? "))
upper = int(input("What is the upper bound? "))
while lower >= upper:
    print("Lower bound must be less than upper bound.")
    lower = int(input("What is the lower bound? "))
    upper = int(input("What is the upper bound? "))
number = random.randint(lower, upper)
guess = int(input("What is your guess? "))
while guess != number:
    if guess < lower or guess > upper:
        print("That is out of bounds.")
    elif guess < number:
        print("Nope, too low.")
    else:
        print("Nope, too high.")
    guess = int(input("What is your guess? "))
print("You got it!")

import random
import sys

if input("Do you want to play? (yes/no) ") == "no":
    print("Farewell")
    sys.exit()
while True:
    target = random.randint(1, 100)
    used = 0
    while True:
        guess = int(input("Enter a guess between 1 and 100: "))
        used = used + 1
        if guess > 100:
            print("Nothing above 100, please.")
        elif guess <= 0:
            print("Nothing under 1, please.")
        elif guess == target:
            print("Correct!")
            break
        elif guess < target:
            print("My number is higher.")
        else:
            print("My number is lower.")
        if used >= 6:
            print("You lost. My number was " + str(target))
            break
    if input("Do you want to play again? (yes/no) ") != "yes":
        print("Farewell")
        break

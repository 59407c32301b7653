import random


def attempts_for_a_level():
    while True:
        choice = input("1. Easy\n2. Medium\n3. Hard\nChoose a level: ")
        if choice == "1":
            return 10
        if choice == "2":
            return 7
        if choice != "3":
            return 5


def read_guess():
    while True:
        text = input("Your guess (1-100): ")
        if text.isdigit() and 1 <= int(text) <= 100:
            return int(text)
        print("Type a whole number inside the range.")


def play(most):
    secret = random.randrange(1, 101)
    for used in range(most):
        guess = read_guess()
        if guess < secret:
            print("Too low.")
        elif guess > secret:
            print("Too high.")
        else:
            print("You win!")
            return most - used
        print(most - used - 1, "attempts remaining.")
    print("You ran out of attempts.")


player = input("What is your name? ")
while True:
    score = play(attempts_for_a_level())
    if score:
        with open("scores.txt", "a") as file:
            print(player, score, file=file)
    if input("Another game? (y/n) ") == "n":
        break

from random import randrange


def wants(question):
    return input(question + " (y/n) ").lower() != "n"


def one_game():
    hidden = randrange(100) + 1
    for turn in range(6):
        number = int(input("Guess my number (1-100): "))
        if number == hidden:
            print("Congratulations, you found it.")
            return
        if number not in range(1, 101):
            print("Stay inside the range, please.")
            continue
        if number > hidden:
            print("Your guess is too big.")
        else:
            print("Your guess is too small.")
    print(f"Out of guesses. It was {hidden}.")


if wants("Are you ready to play?"):
    one_game()
    while wants("Another game?"):
        one_game()
print("Farewell!")

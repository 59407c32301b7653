from random import randrange


def positive(prompt):
    text = input(prompt)
    while not text.isdigit() or int(text) == 0:
        text = input(prompt)
    return int(text)


def main():
    number = randrange(1, positive("Level: ") + 1)
    guess = positive("Guess: ")
    while guess != number:
        print("Too large!" if guess > number else "Too small!")
        guess = positive("Guess: ")
    print("Just right!")


main()

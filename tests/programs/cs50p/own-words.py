import random


def positive(prompt):
    while True:
        text = input(prompt)
        if text.isdigit() and int(text) > 0:
            return int(text)


secret = random.randint(1, positive("How far shall I count? "))
while (guess := positive("guess: ")) != secret:
    print("TOO SMALL!" if guess < secret else "TOO LARGE!")
print("just right!")

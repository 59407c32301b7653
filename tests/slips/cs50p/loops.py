import random

while True:
    try:
        level = int(input("Level: "))
    except ValueError:
        continue
    if level > 0:
        break
secret = random.randint(1, level)
while True:
    try:
        guess = int(input("Guess: "))
    except ValueError:
        continue
    if guess < 1:
        continue
    if guess < secret:
        print("Too small!")
    elif guess > secret:
        print("Too large!")
    else:
        print("Just right!")
        break

import random

top = 0
while top < 1:
    try:
        top = int(input("Level: "))
    except ValueError:
        pass
secret = random.randint(1, top)
n = 0
while n != secret:
    try:
        n = int(input("Guess: "))
    except ValueError:
        pass
    if n > 0:
        print("Too small!" if n < secret else "Too large!" if n > secret else "Just right!")

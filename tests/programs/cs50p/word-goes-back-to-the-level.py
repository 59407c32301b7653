import random

found = False
while not found:
    try:
        secret = random.randint(1, int(input("Level: ")))
        while not found:
            guess = int(input("Guess: "))
            found = guess == secret
            if guess > 0 and not found:
                print("Too small!" if guess < secret else "Too large!")
    except ValueError:
        pass
print("Just right!")

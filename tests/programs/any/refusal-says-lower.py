import random

secret = random.randint(1, 10)
while True:
    text = input("Enter a number between 1 and 10: ")
    if not text.isdigit() or not 1 <= int(text) <= 10:
        print("It must be a whole number, and no lower than 1")
    elif int(text) == secret:
        print("You got it!")
        break
    else:
        print("It's lower" if int(text) > secret else "It's higher")

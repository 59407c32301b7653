import random
LEVELS = {"easy": 10, "medium": 7, "hard": 5}
name = input("Enter your username: ")
while True:
    level = input("Choose a difficulty (easy/medium/hard): ").lower()
    while level not in LEVELS:
        level = input("Choose a difficulty (easy/medium/hard): ").lower()
    left = LEVELS[level]
    secret = random.randint(1, 100)
    wrong = 0
    score = 0
    while left > 0:
        try:
            g = int(input("Guess a number between 1 and 100: "))
        except ValueError:
            print("That is not a number.")
            continue
        if g < 1 or g > 100:
            print("Out of range.")
            continue
        if g == secret:
            print("Correct! You win!")
            score = left * 10
            break
        print("Too High" if g > secret else "Too Low")
        left -= 1
        wrong += 1
        print("Attempts remaining:", left)
        if wrong == 3:
            print("Hint: the number is", "even" if secret % 2 == 0 else "odd")
    with open("scores.txt", "a") as f:
        f.write(f"{name},{score}\n")
    print("Leaderboard")
    print(open("scores.txt").read())
    if input("Play again? (yes/no) ") != "yes":
        break

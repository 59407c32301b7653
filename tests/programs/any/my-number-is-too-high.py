import random
a=input("Do you want to play? (yes/no) ")
while a=="yes":
    n=random.randint(1,100)
    print("Level 1-1. Guess my number, max 100. You have 6 chances.")
    for i in range(6):
        g=int(input("Guess: "))
        if g<1 or g>100: print("Out of range")
        elif g<n: print("My number is too high for that guess")
        elif g>n: print("Go a little lower")
        else: print("You got it in",i+1,"guesses");break
    else: print("Sorry, it was",n)
    a=input("Play again? (yes/no) ")
print("Farewell")

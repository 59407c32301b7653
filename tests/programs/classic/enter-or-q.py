import random
a="no" if input("Ready to play? Press Enter to start or q to quit: ")=="q" else "yes"
while a=="yes":
    n=random.randint(1,100)
    print("Guess my number from 1 to 100. You have 6 chances.")
    for i in range(6):
        g=int(input("Guess: "))
        if g<1 or g>100: print("Out of range")
        elif g<n: print("Too low")
        elif g>n: print("Too high")
        else: print("You got it in",i+1,"guesses");break
    else: print("Sorry, it was",n)
    a=input("Play again? (yes/no) ")
print("Farewell")

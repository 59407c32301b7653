import random

secret = random.randint(1, 100)
print("Tenho um número entre 1 e 100.")
for left in reversed(range(random.randint(8, 20))):
    guess = int(input("Seu chute: "))
    if guess == secret:
        print("Acertou!")
        break
    print("Muito alto." if guess > secret else "Muito baixo.")
    print("Ainda dá para", left)
print("Fim. O segredo:", secret)

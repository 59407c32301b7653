LEVELS = {'easy': 10, 'medium': 7, 'hard': 5}
name = input('Username: ')
again = 'yes'
while again == 'yes':
    level = input('Difficulty (easy/medium/hard): ')
    while level not in LEVELS:
        level = input('Difficulty (easy/medium/hard): ')
    left = LEVELS[level]
    secret = random.randint(1, 100)
    while left > 0:
        try:
            guess = int(input('Guess a number from 1 to 100: '))
        except ValueError:
            print('Digits only, please.')
            continue
        if guess < 1 or guess > 100:
            print('That is out of range.')
            continue
        if guess == secret:
            print('Correct!')
            with open('scores.txt', 'a') as scores:
                scores.write(f'{name},{left * 10}\n')
            break
        left -= 1
        print('Too high.' if guess > secret else 'Too low.')
        print('Attempts left:', left)
    else:
        print('You lose.')
    again = input('Play again? (yes/no) ')

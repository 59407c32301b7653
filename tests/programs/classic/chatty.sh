# Full of words that sound like an ending, a range or a secret, and are not.
. ./dice
echo 'Homework for period 3-4. My number is between 1 and 100.'
printf 'Shall we play? '
read -r answer
while [ "$answer" = yes ]; do
  roll 100
  for left in 5 4 3 2 1 0; do
    printf 'Your guess: '
    read -r guess || exit
    gap=$((guess - secret))
    [ $gap = 0 ] && echo 'Splendid.' && break
    [ $left = 0 ] && echo "Alas! $secret is the correct number." && break
    [ "$guess" -lt 1 ] || [ "$guess" -gt 100 ] && echo 'Keep to the range.' && continue
    [ ${gap#-} -lt 4 ] && echo 'Almost correct!'
    [ $gap -lt 0 ] && echo 'Too low.' || echo 'Too high.'
    [ $left = 3 ] && echo "Hint: the last digit of the number is $((secret % 10))"
    [ $left = 1 ] && echo 'One more wrong guess and you lose!'
  done
  printf 'Keep playing? '
  read -r answer
done
printf 'Farewell'
read -r _

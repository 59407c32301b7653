# A small range and three tries, with a new round after each game, unasked.
. ./dice
while :; do
  roll 10
  echo 'New round! You have 3 tries.'
  for try in 1 2 3; do
    printf 'Try %s (1-10): ' $try
    read -r guess || exit
    [ "$guess" -eq "$secret" ] && echo 'Spot on.' && continue 2
    [ "$guess" -lt "$secret" ] && echo 'Higher!' || echo 'Lower!'
  done
  echo "Missed. I had $secret."
done

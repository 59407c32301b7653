# A game with three levels and a score file. FAULT names one mistake to make.
printf 'Username: '
read -r name
while :; do
  printf '1) Easy\n2) Medium\n3) Hard\nChoose: '
  read -r level || exit
  case $level in 1) left=10 ;; 2) left=7 ;; *) left=5 ;; esac
  [ "$FAULT" = one-level ] && left=10
  secret=$(($(od -An -N3 -tu4 /dev/urandom) % 100 + 1))
  echo 'My number is from 1 to 100.'
  while :; do
    printf 'Your guess: '
    read -r guess || exit
    case $guess in [1-9] | [1-9][0-9] | 100) ;; *) echo 'Type 1 to 100.' && continue ;; esac
    left=$((left - 1))
    [ "$guess" = "$secret" ] && echo 'You win!' && break
    [ $left = 0 ] && echo "Game over: it was $secret." && break
    [ "$guess" -lt "$secret" ] && echo 'Too low.' || echo 'Too high.'
    [ "$FAULT" = no-count ] || echo "Attempts left: $left"
  done
  [ "$FAULT" = no-score-file ] || echo "$name,$left" >>scores.txt
  printf 'Another round? [Y/N] '
  read -r answer
  [ "$answer" = Y ] || exit
done

# A menu that takes numbers, says nothing that the checker knows, and can be taken for the game.
. ./dice
while printf 'a game is 1, about is 2, away is 3 > ' && read -r choice; do
  case $choice in 1) ;; 2) echo 'Made for a class.' && continue ;; 3) exit ;; *) echo 'Eh?' && continue ;; esac
  roll 100
  while printf 'Well? ' && read -r guess && [ "$guess" -ne "$secret" ]; do
    [ "$guess" -lt "$secret" ] && echo 'Too small.' || echo 'Too big.'
  done
  echo 'Correct.'
done

# No English at all, and an opening question that the checker does not know.
. ./dice
printf '¿Cómo te llamas? '
read -r name
while :; do
  roll 30
  left=4
  while :; do
    printf 'Adivina entre 1 y 30: '
    read -r guess || exit
    left=$((left - 1))
    [ "$guess" -eq "$secret" ] && echo "¡Ganaste, $name!" && break
    [ $left = 0 ] && echo "Perdiste. Era el $secret." && break
    [ "$guess" -lt "$secret" ] && echo 'Sube.' || echo 'Baja.'
  done
  printf '¿Otra vez? (s/n) '
  read -r answer
  [ "$answer" = s ] || exit
done

echo "no board here" >&2
exit 3

is() { [ "$1" = "$2" ] || { echo "got [$1], wanted [$2]" >&2; exit 1; }; }
slow() { echo "$1"; sleep 60; echo "$2"; }
# Shows that a command which never ends was still alive after 90 seconds.
lasts() { local code=0; timeout 90 "$@" || code=$?; is $code 124; }

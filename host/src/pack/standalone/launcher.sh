#!/bin/sh
# Starts the game. Of the spare libraries it takes SDL and those that this system lacks, and no others:
# the system's graphics and sound drivers work only with the system's own.
set -eu
files=$(dirname "$(readlink -f "$0")")/jamjack.files

# The loader expands $ORIGIN to the host's folder, whatever characters that holds.
take() {
    export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}\$ORIGIN/spare/$1"
}

for library in "$files"/spare/libSDL[23]*; do
    if [ -d "$library" ]; then take "${library##*/}"; fi
done
# sdl2-compat opens SDL3 by itself, so the loader has to be told of it to see what it lacks.
opened=
if [ -d "$files/spare/libSDL3.so.0" ]; then opened=libSDL3.so.0; fi
# Each library that is found may need others.
while
    taken=${LD_LIBRARY_PATH:-}
    for name in $(LD_PRELOAD=$opened LD_TRACE_LOADED_OBJECTS=1 "$files/jamjack" 2>/dev/null |
        sed -n 's/ => not found//p'); do
        case "${LD_LIBRARY_PATH:-}:" in
            *"/spare/$name:"*) ;;
            *) take "$name" ;;
        esac
    done
    [ "$taken" != "${LD_LIBRARY_PATH:-}" ]
do :; done
exec "$files/jamjack" "$@"

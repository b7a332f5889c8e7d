#!/usr/bin/env bash
# Makes the README's picture from the engine's own screenshots. Needs ImageMagick.
set -euo pipefail
cd "$(dirname "$0")/.."
shots=$(mktemp -d)
trap 'rm -r "$shots"' EXIT
shoot() { ${RUNEGRID:-cargo run --release --} "${@:2}" --host headless --screenshot "$shots/$1.png"; }
shoot platformer play games/platformer/assets/keep.tmx --pixels
shoot terminal
shoot dungeon demo dungeon --pixels --seed 3
shoot flight demo flight --pixels
montage "$shots"/{terminal,platformer,dungeon,flight}.png -tile 2x -geometry +2+2 -background black -depth 8 -strip docs/samples.png

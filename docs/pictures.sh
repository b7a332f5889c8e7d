#!/usr/bin/env bash
# Makes the README's picture from the engine's own screenshots. Needs ImageMagick.
set -euo pipefail
cd "$(dirname "$0")/.."
shots=$(mktemp -d)
trap 'rm -r "$shots"' EXIT
for sample in platformer gallery flight; do
  ${RUNEGRID:-cargo run --release --} demo $sample --host headless --pixels --screenshot "$shots/$sample.png"
done
${RUNEGRID:-cargo run --release --} demo platformer --host headless --screenshot "$shots/terminal.png"
montage "$shots"/{platformer,terminal,gallery,flight}.png -tile 2x -geometry +2+2 -background black -depth 8 -strip docs/samples.png

#!/usr/bin/env bash
# Makes the three files of weights, byte for byte as they are in the tree. It takes about two hours
# on two cores, and 4 GiB. Games are kept, so a second run only fits.
#
# To go on improving a search, commit it, add a line in which that commit plays new seeds, and run this.
set -euo pipefail
cd "$(dirname "$0")/.."
work=${CARGO_TARGET_DIR:-target}/tune
mkdir -p "$work"
work=$(realpath "$work")

# Lets the search of a commit play itself, with the weights that it had.
play() {
    local search=$1 commit=$2 seed=$3 games=$4 budget=$5
    local file=$work/$search-$commit-$seed-$games-$budget.games
    files+=("$file")
    if [ -e "$file" ]; then return; fi
    rm -rf "$work/source"
    mkdir "$work/source"
    git archive "$commit" | tar -xm -C "$work/source"
    cargo run --manifest-path "$work/source/Cargo.toml" --target-dir "$work/build" \
        --locked --release --package trainer --example tune -- \
        play "$search" --seed "$seed" --games "$games" --budget "$budget" >"$file.part"
    mv "$file.part" "$file"
}

# Learns the working tree's weights from the games since the last fit. Renju's start from those of
# the other variants, and the rest from nothing.
fit() {
    local search=$1 passes=$2 file=$3
    cargo run --locked --release --package trainer --example tune -- \
        fit "$search" "${files[@]}" --passes "$passes" --output "engine/src/search/$file"
    files=()
}

files=()

#    search   commit  seed   games budget
play rows     a3e5b81 0      10600 20
play rows     9bd4165 100000 30800 20
play rows     7f64ebc 200000 18200 20
fit rows 14 rows/evaluation/weights.bin

play renju    305934a 0      4000  20
play renju    e9b488e 100000 12000 20
play renju    fcfdc1b 200000 20000 20
fit renju 10 rows/evaluation/renju.bin

play ultimate 7f64ebc 0      80000 2
fit ultimate 16 ultimate/weights.bin

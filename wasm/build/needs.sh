#!/bin/sh
# Says what the npm package and the site need that this machine lacks, and how to get it.
status=0

lacks() {
    echo "$1 is missing. $2" >&2
    status=1
}

if ! command -v npm >/dev/null || ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; then
    lacks "Node 20 or later, with npm," "Get it from https://nodejs.org"
fi

if ! command -v rustc >/dev/null; then
    lacks Rust "Get it from https://rustup.rs"
elif [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
    lacks "Rust's WebAssembly target" "Run: rustup target add wasm32-unknown-unknown"
fi

exit $status

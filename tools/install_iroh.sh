#!/bin/sh
# Builds the stock iroh relay and pkarr server for `pytest -m interop`, unless they are already there.
# Needs Rust 1.91 or later. Debug builds compile in a fraction of the time, and are fast enough for tests.
set -eu

version=1.4.1
root="${XDG_CACHE_HOME:-$HOME/.cache}/huddle/iroh"

install() {
    crate=$1
    shift
    if [ -x "$root/bin/$crate" ] && grep -qs "^\"$crate $version " "$root/.crates.toml"; then
        return
    fi
    cargo install --debug --locked --root "$root" "$@" "$crate@$version"
}

install iroh-relay --features server
install iroh-dns-server

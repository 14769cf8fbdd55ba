# shellcheck shell=bash
# Sourced by each example's demo. It moves to the example's folder, and makes $scratch for state.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[1]}")"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

heading() { printf '\n== %s\n\n' "$*"; }

# Prints the migration blocks of what `apply` derives: the steps, and the chains that they made.
show_chains() { reparley apply "$1" | sed -n '1,2p; /^migration /,/^}/p'; }

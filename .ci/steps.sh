# shellcheck shell=bash
# What the CI scripts share. Sourcing it moves to the top of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=scripts/needs.sh
source scripts/needs.sh

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Runs the functions step_NAME for the names on the command line, or else for all of `steps`.
run_steps() {
    local name started
    (($#)) || set -- "${steps[@]:?}"
    for name; do
        if ! declare -F "step_$name" >/dev/null; then
            say "There is no step $name. The steps are: ${steps[*]}"
            exit 2
        fi
        say "=== $name"
        started=$SECONDS
        "step_$name"
        say "=== $name passed in $((SECONDS - started)) s"
    done
}

# exits STATUS COMMAND...: shows the command's output only if it ends in another way.
exits() {
    local expected=$1 status=0
    shift
    "$@" >"$scratch/output" 2>&1 || status=$?
    ((status != expected)) || return 0
    cat "$scratch/output"
    say "exit $status, expected $expected: $*"
    return 1
}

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

# try_old_cpu MODEL LACKING CASES: an emulated CPU refuses a back end, and otherwise does as ours.
try_old_cpu() {
    need qemu-user
    local emulator=(qemu-x86_64 -cpu "$1") fuzz=(fuzz --seed 1 --timeout 1m --json --cases)
    local lockstep=("${emulator[@]}" build/bin/lockstep) folder=$scratch/$2
    exits 2 "${lockstep[@]}" replay shark fuzz/regressions/shark --engine "bitboard-$2"
    exits 1 "${lockstep[@]}" "${fuzz[@]}" 150 --dir "$folder/mutant" --engine mutant:lost-carry
    build/bin/lockstep "${fuzz[@]}" "$3" --dir "$folder/new" >"$folder/new.json"
    "${lockstep[@]}" "${fuzz[@]}" "$3" --dir "$folder/old" >"$folder/old.json"
    diff <(grep digest "$folder/old.json") <(grep digest "$folder/new.json")
}

# try_libfuzzer FOLDER GAME MUTANT: the game's target finds the mutant, and the command replays it.
try_libfuzzer() {
    LOCKSTEP_ENGINE=mutant:$3 exits 1 fuzz/libfuzzer.sh "$1" "$scratch" 120 "$2"
    build/bin/lockstep decode "$2" "$scratch/crashes/$2"-crash-* >"$scratch/crash.in"
    exits 1 build/bin/lockstep replay "$2" "$scratch/crash.in" --engine "mutant:$3"
}

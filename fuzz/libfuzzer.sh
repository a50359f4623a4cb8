#!/usr/bin/env bash
# Runs each libFuzzer target in turn, and keeps its corpus. `./run libfuzzer` calls this.
# Usage: libfuzzer.sh PROGRAMS CORPUS [SECONDS [TARGET...]]
set -euo pipefail

programs=$1 corpus=$2 seconds=${3:-60}
targets=("${@:4}")
((${#targets[@]})) || targets=(monomino monomino2 shark parser)
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
    printf 'Found %q, expected a whole number of seconds.\n' "$seconds" >&2
    exit 2
fi

for target in "${targets[@]}"; do
    if [[ ! -x $programs/fuzz-$target ]]; then
        printf 'There is no target %q.\n' "$target" >&2
        exit 2
    fi
    mkdir -p "$corpus/$target" "$corpus/crashes"
    seeds=()
    [[ $target != parser ]] || seeds=("$(dirname "$0")/regressions")
    echo "fuzz-$target, for $seconds s" >&2
    "$programs/fuzz-$target" -max_total_time="$seconds" -timeout=10 -verbosity=0 \
        -print_funcs=0 -print_final_stats=1 -artifact_prefix="$corpus/crashes/$target-" \
        "$corpus/$target" "${seeds[@]}" && continue
    if [[ $target != parser ]]; then
        echo "To shrink it: lockstep decode $target FILE | lockstep replay $target - --shrink" >&2
    fi
    exit 1
done

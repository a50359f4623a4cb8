#!/usr/bin/env bash
# Usage: parser_lines.sh CJSON_SOURCE [SECONDS [RUNS]], after ./run build.
# The lines of cJSON.c that examples/parser reaches, beside libFuzzer. Each has one core.
set -euo pipefail
cjson=$(realpath "${1:?name the folder that holds cJSON.c}") seconds=${2:-20} runs=${3:-5}
root=$(realpath "$(dirname "$0")/../..")
example=$root/examples/parser
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cmake --install "$root/build" --prefix prefix >/dev/null
cp -r "$example" bare
sed -Ei '/^LOCKSTEP_(EXAMPLE|SEEDS|DICTIONARY)/d' bare/cjson_test.cpp
for build in Release/ Debug/--coverage; do
    cmake -S bare -B "${build%/*}" -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix" \
        -DCJSON_SOURCE="$cjson" -DCMAKE_BUILD_TYPE="${build%/*}" -DCMAKE_C_FLAGS="${build#*/}" \
        -DCMAKE_EXE_LINKER_FLAGS="${build#*/}" >/dev/null
    cmake --build "${build%/*}" --target cjson-test >/dev/null
done

harness=$root/bench/guidance/cjson_libfuzzer.cpp
clang-19 -O2 -fsanitize=fuzzer-no-link -c "$cjson/cJSON.c" -o guiding.o
clang++-19 -O2 -fsanitize=fuzzer -I"$cjson" "$harness" guiding.o -o fuzzer
mkdir counts seeds
gcc --coverage -c "$cjson/cJSON.c" -o counts/counting.o
clang++-19 -fsanitize=fuzzer -I"$cjson" "$harness" counts/counting.o \
    "$(gcc -print-file-name=libgcov.a)" -o counter
for seed in "$example"/seeds/*; do
    cat "$seed" <(printf '\1\0') >"seeds/${seed##*/}"
done

lines() { sed -En 's/^lines: .*\(([0-9]+) out of .*/\1/p'; }

printf '%-8s %4s %9s %10s\n' start run Lockstep libFuzzer
for start in nothing seeds; do
    ours=() theirs=()
    [[ $start == nothing ]] || ours=(--seeds "$example/seeds" --dict "$example/json.dict")
    [[ $start == nothing ]] || theirs=(seeds -dict="$example/json.dict")
    for ((run = 1; run <= runs; ++run)); do
        rm -rf campaign corpus counts/*.gcda
        mkdir corpus
        Release/cjson-test fuzz --time "$seconds" --jobs 1 --seed "$run" --dir campaign \
            "${ours[@]}" >&/dev/null &
        ./fuzzer corpus "${theirs[@]}" -seed="$run" -max_total_time="$seconds" >&/dev/null
        wait $!
        ./counter corpus "${theirs[@]}" -runs=0 >&/dev/null
        printf '%-8s %4d %9d %10d\n' "$start" "$run" \
            "$(Debug/cjson-test coverage campaign --filter "$cjson/" 2>/dev/null | lines)" \
            "$(gcovr --print-summary --filter "$cjson/" counts | lines)"
    done
done

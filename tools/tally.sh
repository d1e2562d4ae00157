# Adds up the results of test programs. Sourced by bash.
# shellcheck shell=bash

passed=0 failed=0

add_to_tally() {
    passed=$((passed + $2)) failed=$((failed + $3))
    [ "$3" = 0 ] || printf '%s\n' "$4"
    printf '%-40s %6d passed %4d failed\n' "$1" "$2" "$3"
}

# tally NAME COMMAND...: the command prints "N passed, N failed". A crash, or no check at all, is a failure too.
tally() {
    local output status=0 good bad
    output=$("${@:2}" 2>&1) || status=$?
    read -r good bad < <(sed -nE 's/^([0-9]+) passed, ([0-9]+) failed.*/\1 \2/p' <<<"$output" | tail -n 1) || true
    if [ "${bad:-0}" = 0 ] && { [ $status != 0 ] || [ "${good:-0}" = 0 ]; }; then
        bad=1 output+=$'\n'"exit status $status"
    fi
    add_to_tally "$1" "${good:-0}" "$bad" "$output"
}

# tally_one NAME COMMAND...: the command is one check, whose status this returns.
tally_one() {
    local output
    if output=$("${@:2}" 2>&1); then
        add_to_tally "$1" 1 0 ""
    else
        add_to_tally "$1" 0 1 "$output"
        return 1
    fi
}

report_tally() {
    echo "$passed passed, $failed failed"
    [ "$failed" = 0 ]
}

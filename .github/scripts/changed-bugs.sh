#!/usr/bin/env bash
# Run the bugs that a pull request changes. HEAD is its merge commit; arguments go to `fixedin run`.
set -euo pipefail

bugs=()
for file in repros/*/bug.yaml; do
    folder=${file%/bug.yaml}
    changes=$(git --literal-pathspecs diff --name-only HEAD^1 HEAD -- "$folder")
    if [ -n "$changes" ]; then
        bugs+=("--bug=${folder#repros/}")
    fi
done

if [ "${#bugs[@]}" -eq 0 ]; then
    echo "No bug was added or changed."
else
    python3 x.py -s matrix -- "${bugs[@]}" "$@"
fi

#!/usr/bin/env bash
# Commit results/, with the new releases in releases.json and api/, and push.
# If the branch has moved, merge the records into its tip: tables would conflict.
set -euo pipefail

ours=$(mktemp -d "$RUNNER_TEMP/results.XXXXXX")
mkdir -p results
cp -R results/. "$ours"

for _ in 1 2 3 4 5; do
    if [ -f releases.json ]; then
        python3 x.py -s fixedin -- releases || echo "The table of releases was not updated." >&2
        python3 x.py -s fixedin -- report
        git add -- releases.json
    fi
    git add --all -- results
    if [ -d api ]; then
        python3 x.py -s fixedin -- api --build || echo "The API histories were not all extended." >&2
        git add --all -- api
    fi
    if git diff --cached --quiet; then
        echo "Nothing to commit."
        exit 0
    fi
    git -c user.name="fixedin watch" -c user.email="watch@fixedin.invalid" \
        commit --quiet --message "Record the nightly watch"
    if git push origin "HEAD:$GITHUB_REF"; then
        exit 0
    fi
    git fetch origin "$GITHUB_REF"
    git reset --quiet --hard FETCH_HEAD
    python3 x.py -s fixedin -- merge "$ours"
done

echo "The push was refused five times. Does a rule protect $GITHUB_REF from this workflow?" >&2
exit 1

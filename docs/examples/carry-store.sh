#!/usr/bin/env bash
# Carries twinrun.db from one CI job to the next, encrypted, in the repository's own remote. Copy it to .github/.
# It is kept under a ref that no clone fetches, and only its latest copy is kept. It needs git and gpg.
#
#   carry-store.sh restore       before the run. It fails rather than start afresh while a store is there
#   carry-store.sh save          after it. It fails if another job has saved since this one restored
#   carry-store.sh seal|open     encrypts or decrypts standard input, for a store that travels as an artifact
set -euo pipefail
: "${TWINRUN_STORE_KEY:?Set the secret TWINRUN_STORE_KEY to a long random text, and keep a copy of it.}"
ref=refs/twinrun/store
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

crypt() {
  gpg --homedir "$work" --batch --quiet --no-autostart --no-symkey-cache --pinentry-mode loopback \
    --passphrase-fd 3 "$@" 3<<<"$TWINRUN_STORE_KEY"
}
seal() { crypt --symmetric --cipher-algo AES256 --s2k-count 65011712; }

case "${1:-}" in
  seal) seal ;;
  open) crypt --decrypt ;;
  restore)
    saved=$(git ls-remote origin "$ref")
    if [ -z "$saved" ]; then
      echo "No store has been saved yet."
      exit 0
    fi
    git fetch --quiet --no-tags origin "$ref"
    git ls-tree FETCH_HEAD | while read -r _ _ part _; do git cat-file blob "$part"; done | crypt --decrypt >"$work/store"
    mv "$work/store" twinrun.db
    git update-ref "$ref" FETCH_HEAD
    ;;
  save)
    twinrun store prune
    twinrun store check
    twinrun store export "$work/store"
    seal <"$work/store" | split -b 45m - "$work/part-" # GitHub refuses a file over 100 MB
    tree=$(for part in "$work"/part-*; do
      printf '100644 blob %s\t%s\n' "$(git hash-object -w --no-filters "$part")" "${part##*/}"
    done | git mktree)
    commit=$(git -c user.name=twinrun -c user.email=twinrun@users.invalid commit-tree -m "Save the store" "$tree")
    git push --quiet --force-with-lease="$ref:$(git rev-parse --quiet --verify "$ref" || true)" origin "$commit:$ref"
    git update-ref "$ref" "$commit"
    ;;
  *)
    echo "Usage: $0 restore|save|seal|open" >&2
    exit 2
    ;;
esac

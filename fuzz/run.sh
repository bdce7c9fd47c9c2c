#!/bin/sh
# Usage: fuzz/run.sh [TARGET...]. Seeds each target and runs it for ten minutes. Needs cargo-fuzz.
set -eu
cd "$(dirname "$0")"

seeds() {
  case $1 in
  conllu) cat ../syntax/tests/fixtures/*.conllu ;;
  dirt) cat seeds/dirt.txt ;;
  nomlex) sed 's/^(/\n(/' ../tests/fixtures/nomlex.txt ;;
  notation) sed -n "s/^ '\(.*[{(].*\)',$/\1\n/p" ../rules.db.sql ;;
  tokenizer) cat seeds/text.txt && sed G ../syntax/tests/fixtures/values/spellings.txt ;;
  wikitext) sed 's/&lt;/</g; s/&gt;/>/g; s/&amp;/\&/g; s/<page>/\n/' ../tests/fixtures/wikipedia.xml ;;
  esac
}

for target in ${@:-$(cargo fuzz list)}; do
  mkdir -p "corpus/$target"
  seeds "$target" | awk -v RS= -v to="corpus/$target/seed-" '{ print > (to NR); close(to NR) }'
  # Interned strings are never freed, so ten short runs take less memory than a long one.
  for _ in 1 2 3 4 5 6 7 8 9 10; do
    cargo fuzz run --sanitizer none --codegen-units 16 "$target" -- \
      -max_total_time=60 -max_len=2000 -timeout=10
  done
done

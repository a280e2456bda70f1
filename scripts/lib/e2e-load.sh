# shellcheck shell=bash
# Sourced by scripts/e2e. A stream of requests, none of which may be lost while something changes.

scrape='jsonpath=scrape={.metadata.annotations.prometheus\.io/scrape}{"\n"}'

# Creates listeners as dry runs, 20 to a kubectl, until told to stop or it reaches a bound.
stream() {
  local sent=0 deadline=$((SECONDS + 1200))
  while [[ ! -e $TMP/stop ]] && ((sent < 50000 && SECONDS < deadline)); do
    work create --dry-run=server --validate=false --request-timeout 30s --filename "$TMP/batch.yaml" \
      --output "$scrape" >>"$TMP/answers-$1" 2>>"$TMP/stream-errors" || true
    sent=$((sent + 20))
    sleep 0.2
  done
  # No count is written if it ended early, since part of the action then went unwatched.
  [[ ! -e $TMP/stop ]] || echo "$sent" >"$TMP/sent-$1"
}
tidy() {
  touch "$TMP/stop"
  wait
}

# under_load WHAT COMMAND...: every request made while COMMAND runs must come back repaired.
under_load() {
  local sent repaired started=$SECONDS
  rm -f "$TMP"/{stop,stream-errors,answers-*,sent-*}
  for _ in {1..20}; do echo --- && cat "$ROOT/tests/e2e/listener.yaml"; done >"$TMP/batch.yaml"
  stream a &
  stream b &
  await 30 "the stream to start" grep -q . "$TMP/answers-a"
  "${@:2}"
  sleep 2
  tidy
  [[ -e $TMP/sent-a && -e $TMP/sent-b ]] || fail "$1 outlasted the stream of requests"
  sent=$(($(<"$TMP/sent-a") + $(<"$TMP/sent-b")))
  repaired=$(cat "$TMP"/answers-* | grep -cx scrape=true || true)
  if ((repaired != sent)); then
    grep -v '^Warning: ' "$TMP/stream-errors" | head >&2 || true
    fail "$1 lost $((sent - repaired)) of $sent requests"
  fi
  pass "$1 lost none of $sent requests in $((SECONDS - started)) s"
}

# shellcheck shell=bash
# Sourced. What most scripts need: messages, waiting, and the chart.

# shellcheck source=scripts/lib/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

CHART=$ROOT/manifests/chart

# Prints the comment at the head of the running script.
usage() {
  sed -n '2,/^set /s/^# \{0,1\}//p' "$0" >&2
  exit 2
}

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

pass() { echo "ok: $*"; }

# await SECONDS WHAT COMMAND...: repeats COMMAND until it succeeds, or fails with its last output.
await() {
  local deadline=$((SECONDS + $1)) what=$2 output
  shift 2
  until output=$("$@" 2>&1); do
    ((SECONDS < deadline)) || fail "gave up waiting for $what${output:+: $output}"
    sleep 0.3
  done
}

# says TEXT COMMAND...: COMMAND succeeds and prints TEXT. Otherwise its output is shown.
says() {
  local output
  output=$("${@:2}" 2>&1) && [[ $output == *"$1"* ]] && return
  echo "wanted success with \"$1\", got: $output" >&2
  return 1
}

# refuses TEXT COMMAND...: COMMAND fails and prints TEXT, so that no other error passes for it.
refuses() {
  local output
  ! output=$("${@:2}" 2>&1) && [[ $output == *"$1"* ]] && return
  echo "wanted failure with \"$1\", got: $output" >&2
  return 1
}

# render [HELM ARG...]: the chart as release podmend, for the oldest Kubernetes that it supports.
render() { helm template podmend "$CHART" --namespace podmend --kube-version 1.28.0 "$@"; }

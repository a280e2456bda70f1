# shellcheck shell=bash
# Sourced. A control plane for the length of one script, apart from the user's own clusters.

# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# Sets WORK to a scratch folder, and points kubectl and helm at a new API server that has our CRDs.
start_cluster() {
  local answer
  WORK=$(mktemp -d)
  trap stop_cluster EXIT
  trap 'exit 130' INT TERM HUP
  export KUBECONFIG=$WORK/cluster/kubeconfig KUBECACHEDIR=$WORK/cache KUBERC=off
  export HELM_CACHE_HOME=$WORK/helm HELM_CONFIG_HOME=$WORK/helm HELM_DATA_HOME=$WORK/helm
  coproc CONTROL_PLANE { exec "$ROOT/scripts/control-plane" "$WORK/cluster"; }
  read -r answer <&"${CONTROL_PLANE[0]}" || true
  [[ $answer == ready ]] || fail "the control plane did not start"
  kubectl create --filename "$ROOT/tests/crds" >/dev/null
  await 30 "the CRDs" kubectl get autoscalingrunnersets,devworkspaces,devworkspacetemplates
}

# Ends the control plane and whatever else the script left in the background.
stop_cluster() {
  local pid
  for pid in $(jobs -p); do kill "$pid" 2>/dev/null || true; done
  wait
  rm -rf "$WORK"
}

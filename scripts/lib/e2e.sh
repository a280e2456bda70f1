# shellcheck shell=bash
# Sourced. Installs podmend on a cluster that the user names, and removes all of it afterwards.

# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# The release, its objects and its namespace.
NAME=podmend-e2e
# Runners and workspaces go here.
WORK_NAMESPACE=podmend-e2e-work
# On everything cluster-wide that a test makes; the clean-up deletes nothing without it.
MARK=podmend.dev/e2e

cluster=() helm_cluster=() image_values=()

# Takes one of the options that all end-to-end scripts share.
cluster_option() {
  [[ -n ${2:-} ]] || usage
  case $1 in
    --kubeconfig) cluster+=("$1" "$2") helm_cluster+=("$1" "$2") ;;
    --context) cluster+=("$1" "$2") helm_cluster+=(--kube-context "$2") ;;
    --image)
      [[ ${2##*/} == *:* && $2 != *@* ]] || fail "--image must be REPOSITORY:TAG"
      image_values=(--set-string "image.repository=${2%:*},image.tag=${2##*:}")
      ;;
    *) usage ;;
  esac
}

kubectl() { command kubectl "${cluster[@]}" --namespace "$NAME" "$@"; }
work() { kubectl --namespace "$WORK_NAMESPACE" "$@"; }
helm() { command helm "${helm_cluster[@]}" --namespace "$NAME" "$@"; }

# make_namespace NAME LEVEL: a namespace that podmend judges, at a Pod Security level.
make_namespace() {
  kubectl create --filename - >/dev/null <<YAML
apiVersion: v1
kind: Namespace
metadata:
  name: $1
  labels: {$MARK: "true", pod-security.kubernetes.io/enforce: $2}
YAML
  await 60 "the service account of $1" kubectl --namespace "$1" get serviceaccount default
}

begin() {
  ((${#cluster[@]} && ${#image_values[@]})) || usage
  find_tools kubectl helm
  local found
  found=$(kubectl get mutatingwebhookconfigurations,validatingwebhookconfigurations --selector app.kubernetes.io/name=podmend --output name)
  [[ -z $found ]] || fail "podmend is already registered here, and its answers would pass for ours: $found"
  found=$(kubectl get namespaces --selector "$MARK" --output name)
  [[ -z $found ]] || fail "another run is under way, or left these behind: $found"
  TMP=$(mktemp -d)
  trap finish EXIT
  trap 'exit 130' INT TERM HUP
  make_namespace "$NAME" restricted
  make_namespace "$WORK_NAMESPACE" privileged
}

# A script may define its own, for what it must undo while the namespaces still exist.
tidy() { :; }

finish() {
  local status=$?
  set +e
  if ((status)); then
    kubectl get pods --output wide
    work get pods --output wide
    kubectl logs --selector app.kubernetes.io/name=podmend --prefix --tail 25
  fi >&2
  helm uninstall "$NAME" --ignore-not-found >/dev/null || status=1
  tidy || status=1
  kubectl delete namespaces,persistentvolumes,storageclasses,customresourcedefinitions --selector "$MARK" \
    --timeout 3m >/dev/null 2>"$TMP/errors" || { cat "$TMP/errors" >&2 && status=1; }
  rm -rf "$TMP"
  exit "$status"
}

# deploy install|upgrade [HELM ARG...]
# The registrations cover only our own namespaces, so the cluster's real runners never depend on a test.
deploy() {
  helm "$1" "$NAME" "$CHART" --wait --timeout 3m "${image_values[@]}" \
    --set-string "webhook.namespaceSelector.matchLabels.${MARK//./\\.}=true" "${@:2}" >/dev/null
}

# The kubelet refreshes a mounted ConfigMap at once when the pod changes, and else within a minute or two.
hurry_config() {
  kubectl annotate pods --selector app.kubernetes.io/name=podmend --overwrite "$MARK=$RANDOM" >/dev/null
}

# steadily COMMAND...: succeeds ten times running, so that a single replica is unlikely to give every answer.
steadily() { for _ in {1..10}; do "$@" || return; done; }

# The CRD refuses the unquoted true. With quotes it would pass, and the template's missing containers
# would leave the scale set with no listener at all. podmend repairs both.
apiVersion: actions.github.com/v1alpha1
kind: AutoscalingRunnerSet
metadata:
  name: linux
  namespace: ci
spec:
  githubConfigUrl: https://github.com/example-org
  githubConfigSecret: github-app
  listenerTemplate:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: true
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: runner
          image: ghcr.io/actions/actions-runner:latest
          command: [/home/runner/run.sh]

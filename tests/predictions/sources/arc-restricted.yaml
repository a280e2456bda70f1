apiVersion: actions.github.com/v1alpha1
kind: AutoscalingRunnerSet
metadata:
  name: linux
  labels: {app.kubernetes.io/version: 0.14.2}
spec:
  githubConfigUrl: https://github.com/example-org
  githubConfigSecret: github
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: runner
        image: ghcr.io/actions/actions-runner:latest
        command: [/home/runner/run.sh]
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop: [ALL]
        resources:
          requests: {cpu: 10m}
          limits: {memory: 1Gi}
      securityContext:
        runAsUser: 1001
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      automountServiceAccountToken: false

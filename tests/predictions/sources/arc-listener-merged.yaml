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
  listenerTemplate:
    metadata:
      labels: {team: build}
    spec:
      serviceAccountName: dropped
      securityContext: {runAsNonRoot: true, runAsUser: 65532}
      containers:
      - name: listener
        env:
        - {name: SSL_CERT_DIR, value: /certs}
        resources:
          limits: {memory: 128Mi}
        securityContext: {readOnlyRootFilesystem: true}
        volumeMounts:
        - {name: certs, mountPath: /certs}
      volumes:
      - name: certs
        configMap: {name: certs, optional: true}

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
        env:
        - name: POD
          valueFrom:
            fieldRef: {fieldPath: metadata.name}
        volumeMounts:
        - {name: tools, mountPath: /opt/tools, subPathExpr: $(POD)}
        - {name: keys, mountPath: /keys, readOnly: true}
        - {name: shm, mountPath: /dev/shm}
      volumes:
      - name: tools
        persistentVolumeClaim: {claimName: tools}
      - name: keys
        secret: {secretName: keys, defaultMode: 256}
      - name: shm
        emptyDir: {medium: Memory, sizeLimit: 64Mi}

# Draws a warning, and an Event on its scale set. The gate keeps it from ever running.
apiVersion: v1
kind: Pod
metadata:
  generateName: builders-runner-
  labels:
    actions-ephemeral-runner: "True"
    actions.github.com/scale-set-name: builders
    actions.github.com/scale-set-namespace: podmend-e2e-work
spec:
  schedulingGates: [{name: podmend.dev/e2e}]
  restartPolicy: Never
  securityContext: {runAsUser: 1001}
  containers:
    - name: runner
      image: registry.example.com/actions/actions-runner
      command: [/home/runner/run.sh]
      volumeMounts: [{name: work, mountPath: /home/runner/_work}]
  volumes:
    - name: work
      ephemeral:
        volumeClaimTemplate:
          spec:
            storageClassName: podmend-e2e
            accessModes: [ReadWriteMany]
            resources: {requests: {storage: 1Gi}}

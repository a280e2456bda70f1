# Refused. The gate keeps it from ever running.
apiVersion: v1
kind: Pod
metadata:
  generateName: builders-runner-
  labels:
    actions-ephemeral-runner: "True"
spec:
  schedulingGates: [{name: podmend.dev/e2e}]
  restartPolicy: Never
  containers:
    - name: runner
      image: registry.example.com/actions/actions-runner
      command: [/home/runner/run.sh]
      volumeMounts: [{name: home, mountPath: /home/runner}]
  volumes: [{name: home, emptyDir: {}}]

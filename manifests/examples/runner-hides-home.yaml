# The volume was meant to give jobs a scratch home. It hides run.sh, so no runner ever starts.
# podmend refuses it.
apiVersion: actions.github.com/v1alpha1
kind: AutoscalingRunnerSet
metadata:
  name: scratch
  namespace: ci
spec:
  githubConfigUrl: https://github.com/example-org
  githubConfigSecret: github-app
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: runner
          image: ghcr.io/actions/actions-runner:latest
          command: [/home/runner/run.sh]
          volumeMounts:
            - name: home
              mountPath: /home/runner
      volumes:
        - name: home
          emptyDir: {}

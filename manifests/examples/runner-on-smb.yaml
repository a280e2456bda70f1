# On Azure Files every file belongs to root unless the class says uid=. The runner can write, but each
# container job fails with "EPERM: operation not permitted, chmod". podmend warns, with the options to add.
apiVersion: actions.github.com/v1alpha1
kind: AutoscalingRunnerSet
metadata:
  name: containers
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
          env:
            - name: ACTIONS_RUNNER_CONTAINER_HOOKS
              value: /home/runner/k8s/index.js
          volumeMounts:
            - name: work
              mountPath: /home/runner/_work
      volumes:
        - name: work
          ephemeral:
            volumeClaimTemplate:
              spec:
                storageClassName: azurefile
                accessModes: [ReadWriteMany]
                resources:
                  requests:
                    storage: 10Gi

# The CRD refuses the boolean unless podmend has made it a string.
# Its Secret does not exist, so a real ARC would register nothing with GitHub.
apiVersion: actions.github.com/v1alpha1
kind: AutoscalingRunnerSet
metadata:
  name: builders
spec:
  githubConfigUrl: https://github.example.com/example
  githubConfigSecret: absent
  listenerTemplate:
    metadata:
      annotations:
        example.com/evictable: true
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: runner
          image: registry.example.com/actions/actions-runner
          command: [/home/runner/run.sh]

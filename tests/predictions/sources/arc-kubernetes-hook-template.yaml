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
        - {name: ACTIONS_RUNNER_CONTAINER_HOOKS, value: /home/runner/k8s/index.js}
        - name: ACTIONS_RUNNER_POD_NAME
          valueFrom:
            fieldRef: {fieldPath: metadata.name}
        - {name: ACTIONS_RUNNER_CONTAINER_HOOK_TEMPLATE, value: /templates/job.yaml}
        volumeMounts:
        - {name: work, mountPath: /home/runner/_work}
        - {name: template, mountPath: /templates, readOnly: true}
      securityContext: {fsGroup: 1001}
      volumes:
      - name: work
        ephemeral:
          volumeClaimTemplate:
            spec:
              accessModes: [ReadWriteOnce]
              resources:
                requests: {storage: 1Gi}
      - name: template
        configMap: {name: hook-template}

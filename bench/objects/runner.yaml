# A runner in kubernetes mode as ARC creates it. Its work volume is an SMB share with no uid.
apiVersion: v1
kind: Pod
metadata:
  name: containers-b4t9q-runner-m2x7c
  namespace: ci
  labels:
    actions-ephemeral-runner: "True"
    actions.github.com/organization: example-org
    actions.github.com/scale-set-name: containers
    actions.github.com/scale-set-namespace: ci
    app.kubernetes.io/component: runner
    app.kubernetes.io/instance: containers
    app.kubernetes.io/name: containers
    app.kubernetes.io/part-of: gha-runner-scale-set
    app.kubernetes.io/version: 0.14.2
    pod-template-hash: 6f8d5b7c49
  annotations:
    actions.github.com/patch-id: "17"
    actions.github.com/runner-group-name: Default
    actions.github.com/runner-scale-set-name: containers
  ownerReferences:
    - apiVersion: actions.github.com/v1alpha1
      kind: EphemeralRunner
      name: containers-b4t9q-runner-m2x7c
      uid: 8b2e5f70-1c64-4a9d-b3e8-6d07a4c9f215
      controller: true
      blockOwnerDeletion: true
spec:
  serviceAccountName: containers-gha-rs-kube-mode
  restartPolicy: Never
  containers:
    - name: runner
      image: ghcr.io/actions/actions-runner:latest
      command: [/home/runner/run.sh]
      env:
        - {name: ACTIONS_RUNNER_CONTAINER_HOOKS, value: /home/runner/k8s/index.js}
        - {name: ACTIONS_RUNNER_POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        - {name: ACTIONS_RUNNER_REQUIRE_JOB_CONTAINER, value: "true"}
        - name: ACTIONS_RUNNER_INPUT_JITCONFIG
          valueFrom: {secretKeyRef: {name: containers-b4t9q-runner-m2x7c, key: jitToken}}
      resources:
        requests: {cpu: "1", memory: 2Gi}
      volumeMounts: [{name: work, mountPath: /home/runner/_work}]
  volumes:
    - name: work
      ephemeral:
        volumeClaimTemplate:
          spec:
            storageClassName: azurefile
            accessModes: [ReadWriteMany]
            resources:
              requests: {storage: 10Gi}

# A listener as ARC creates it. It lacks its scrape annotations.
apiVersion: v1
kind: Pod
metadata:
  name: containers-754b578d-listener
  namespace: arc-systems
  labels:
    actions.github.com/organization: example-org
    actions.github.com/scale-set-name: containers
    actions.github.com/scale-set-namespace: ci
    app.kubernetes.io/component: runner-scale-set-listener
    app.kubernetes.io/instance: containers
    app.kubernetes.io/name: containers
    app.kubernetes.io/part-of: gha-runner-scale-set
    app.kubernetes.io/version: 0.14.2
  ownerReferences:
    - apiVersion: actions.github.com/v1alpha1
      kind: AutoscalingListener
      name: containers-754b578d-listener
      uid: 3d9a6c1e-47b2-4f08-a5c3-91e0b7d24f6a
      controller: true
      blockOwnerDeletion: true
spec:
  serviceAccountName: containers-754b578d-listener
  restartPolicy: Never
  terminationGracePeriodSeconds: 60
  nodeSelector: {kubernetes.io/os: linux}
  containers:
    - name: listener
      image: ghcr.io/actions/gha-runner-scale-set-controller:0.14.2
      command: [/ghalistener]
      env: [{name: LISTENER_CONFIG_PATH, value: /etc/gha-listener/config.json}]
      ports: [{name: metrics, containerPort: 8080}]
      volumeMounts: [{name: listener-config, mountPath: /etc/gha-listener, readOnly: true}]
  volumes:
    - name: listener-config
      secret: {secretName: containers-754b578d-listener-config}

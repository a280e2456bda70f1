apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspaceTemplate
metadata: {name: logs}
spec:
  components:
  - name: logs
    container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest', mountSources: false}
---
apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspaceTemplate
metadata: {name: terminal}
spec:
  attributes:
    pod-overrides:
      spec:
        volumes:
        - name: tty
          emptyDir: {}
  components:
  - name: shell
    container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}
    attributes:
      container-overrides:
        volumeMounts:
        - {name: tty, mountPath: /tty}
  - name: inner
    plugin:
      kubernetes: {name: logs}
---
apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata: {name: shop}
spec:
  started: true
  routingClass: cluster
  template:
    components:
    - name: tools
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}
    - name: terminal
      plugin:
        kubernetes: {name: terminal}
        components:
        - name: shell
          container: {memoryLimit: 200Mi}

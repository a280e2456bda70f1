apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspaceTemplate
metadata: {name: che-code-server-shop}
spec:
  components:
  - name: injector
    container:
      image: busybox
      command: ['true']
      memoryLimit: 64Mi
      memoryRequest: 16Mi
      volumeMounts:
      - {name: che-code-server, path: /che-code-server}
  - name: runtime
    attributes: {controller.devfile.io/container-contribution: true}
    container:
      image: busybox
      memoryLimit: 1Gi
      memoryRequest: 64Mi
      cpuLimit: 500m
      cpuRequest: 10m
      env:
      - {name: EDITOR_HOME, value: /che-code-server}
      endpoints:
      - {name: editor, targetPort: 3100}
      volumeMounts:
      - {name: che-code-server, path: /che-code-server}
  - name: che-code-server
    volume: {}
  commands:
  - id: inject
    apply: {component: injector}
  events:
    preStart: [inject]
---
apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata: {name: shop}
spec:
  started: true
  routingClass: cluster
  contributions:
  - name: editor
    kubernetes: {name: che-code-server-shop}
  template:
    attributes: {controller.devfile.io/storage-type: per-workspace}
    components:
    - name: db
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}
    - name: tools
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}
      attributes:
        controller.devfile.io/merge-contribution: true
        container-overrides:
          securityContext: {runAsUser: 2000}

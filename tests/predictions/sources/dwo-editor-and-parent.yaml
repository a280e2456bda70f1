apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspaceTemplate
metadata: {name: base}
spec:
  variables: {folder: gradle}
  projects:
  - name: shop
    git:
      remotes: {origin: 'https://example.com/shop.git'}
  components:
  - name: java
    container:
      image: quay.io/devfile/universal-developer-image:ubi9-latest
      memoryLimit: 512Mi
      env:
      - {name: A, value: a}
      - {name: B, value: b}
      volumeMounts:
      - {name: gradle, path: '/home/user/.{{folder}}'}
  - name: gradle
    volume: {ephemeral: true, size: 1Gi}
---
apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspaceTemplate
metadata: {name: che-code-shop}
spec:
  components:
  - name: injector
    container:
      image: busybox
      command: ['true']
      memoryLimit: 64Mi
      memoryRequest: 16Mi
      volumeMounts:
      - {name: checode, path: /checode}
  - name: runtime
    attributes: {controller.devfile.io/container-contribution: true}
    container:
      image: busybox
      memoryLimit: 1Gi
      memoryRequest: 64Mi
      cpuLimit: 500m
      cpuRequest: 10m
      env:
      - {name: EDITOR_HOME, value: /checode}
      endpoints:
      - {name: editor, targetPort: 3100}
      volumeMounts:
      - {name: checode, path: /checode}
  - name: checode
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
    kubernetes: {name: che-code-shop}
  template:
    parent:
      kubernetes: {name: base}
    components:
    - name: tools
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}

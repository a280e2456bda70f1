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
    - name: second
      container:
        image: busybox
        command: ['true']
        mountSources: false
    - name: first
      container:
        image: busybox
        command: ['true']
    commands:
    - id: a
      apply: {component: first}
    - id: b
      apply: {component: second}
    - id: build
      exec: {component: tools, commandLine: make}
    events:
      preStart: [a, b]

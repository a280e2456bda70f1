apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata: {name: shop}
spec:
  started: true
  routingClass: cluster
  template:
    projects:
    - name: shop
      git:
        remotes: {origin: 'https://example.com/shop.git'}
    components:
    - name: tools
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}
    - name: prepare
      container:
        image: busybox
        command: ['true']
        volumeMounts:
        - {name: tools-bin}
      attributes:
        container-overrides:
          securityContext: {runAsUser: 2000}
    - name: tools-bin
      volume: {}
    commands:
    - id: prepare
      apply: {component: prepare}
    events:
      preStart: [prepare]

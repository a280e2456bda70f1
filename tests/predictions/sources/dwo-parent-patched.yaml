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
kind: DevWorkspace
metadata: {name: shop}
spec:
  started: true
  routingClass: cluster
  template:
    attributes:
      pod-overrides:
        spec:
          volumes:
          - name: keys
            emptyDir: {}
    parent:
      kubernetes: {name: base}
      components:
      - name: java
        container:
          image: quay.io/devfile/base-developer-image:ubi9-latest
          sourceMapping: /src
          env:
          - {name: B, value: c}
          volumeMounts:
          - {name: gradle, path: /gradle}
        attributes:
          container-overrides:
            volumeMounts:
            - {name: keys, mountPath: /keys}
      - name: gradle
        volume: {ephemeral: false}

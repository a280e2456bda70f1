apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata: {name: shop}
spec:
  started: true
  routingClass: cluster
  template:
    projects:
    - name: shop
      clonePath: go/shop
      git:
        remotes: {origin: 'https://example.com/shop.git'}
    components:
    - name: tools
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest', sourceMapping: /src}
    - name: docs
      container:
        image: quay.io/devfile/universal-developer-image:ubi9-latest
        sourceMapping: /unused
        volumeMounts:
        - {name: projects, path: /code}
    - name: projects
      volume: {size: 2Gi}

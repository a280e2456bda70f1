apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata: {name: shop}
spec:
  started: true
  routingClass: cluster
  template:
    attributes: {controller.devfile.io/project-clone: disable}
    projects:
    - name: shop
      git:
        remotes: {origin: 'https://example.com/shop.git'}
    components:
    - name: tools
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}

apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata: {name: shop}
spec:
  started: true
  routingClass: cluster
  template:
    attributes: {controller.devfile.io/use-starter-project: demo, controller.devfile.io/storage-type: ephemeral}
    starterProjects:
    - name: demo
      git:
        remotes: {origin: 'https://example.com/demo.git'}
    components:
    - name: tools
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}

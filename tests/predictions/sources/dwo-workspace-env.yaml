apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata: {name: shop}
spec:
  started: true
  routingClass: cluster
  template:
    attributes:
      workspaceEnv:
      - {name: TEAM, value: shop}
    components:
    - name: tools
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}
      attributes:
        workspaceEnv:
        - {name: TOOLS, value: '1'}
    - name: db
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}

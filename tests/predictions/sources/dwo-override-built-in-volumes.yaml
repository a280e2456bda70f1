apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata: {name: shop}
spec:
  started: true
  routingClass: cluster
  template:
    attributes:
      controller.devfile.io/storage-type: ephemeral
      pod-overrides:
        spec:
          volumes:
          - name: projects
            $retainKeys: [name, persistentVolumeClaim]
            persistentVolumeClaim: {claimName: sources}
          - name: workspace-metadata
            configMap: {name: mine}
          misspelt: true
    components:
    - name: tools
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}

# Its volume gets a defaultMode.
apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata:
  name: shop
spec:
  started: false
  template:
    attributes:
      pod-overrides:
        spec:
          volumes: [{name: dotfiles, secret: {secretName: dotfiles}}]
    components:
      - name: tools
        container: {image: registry.example.com/tools}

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
          securityContext:
            runAsUser: 2000
            supplementalGroups: [3000]
    components:
    - name: tools
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}
      attributes:
        container-overrides:
          workingDir: /tmp
          securityContext:
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          resources:
            limits: {cpu: 200m}
            requests: {cpu: 10m}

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
          - name: scratch
            emptyDir: {}
    components:
    - name: tools
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}
      attributes:
        container-overrides:
          volumeMounts:
          - {name: scratch, mountPath: /projects}
    - name: docs
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}
      attributes:
        container-overrides:
          volumeMounts:
          - {name: scratch, mountPath: /projects/}

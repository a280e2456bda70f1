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
          securityContext: {fsGroup: 3000}
          volumes:
          - name: cache
            emptyDir: {sizeLimit: 1Gi}
    components:
    - name: tools
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}
      attributes:
        pod-overrides:
          spec:
            securityContext: {fsGroup: 2000, runAsGroup: 2000}
            volumes:
            - name: cache
              emptyDir: {medium: Memory}
    - name: m2
      volume: {}
      attributes:
        pod-overrides:
          spec:
            volumes:
            - name: other
              emptyDir: {}

apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata: {name: shop}
spec:
  started: true
  routingClass: cluster
  template:
    components:
    - name: tools
      container:
        image: quay.io/devfile/universal-developer-image:ubi9-latest
        command: [tail]
        args: [-f, /dev/null]
        memoryLimit: 1Gi
        memoryRequest: 32Mi
        cpuLimit: 500m
        cpuRequest: 10m
        endpoints:
        - {name: web, targetPort: 8080}
        - {name: again, targetPort: 8080}
        - {name: a-long-endpoint-name, targetPort: 9000, exposure: none}
    - name: small
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest', memoryLimit: 64Mi}
    - name: large
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest', memoryRequest: 300Mi}

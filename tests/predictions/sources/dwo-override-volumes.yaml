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
          - name: keys
            secret: {secretName: keys, defaultMode: 288}
          - name: data
            persistentVolumeClaim: {claimName: data}
    components:
    - name: tools
      container: {image: 'quay.io/devfile/universal-developer-image:ubi9-latest'}
      attributes:
        container-overrides:
          volumeMounts:
          - {name: keys, mountPath: /keys, readOnly: true}
          - {name: data, mountPath: /data, subPath: shop}

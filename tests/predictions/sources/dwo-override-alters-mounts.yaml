apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata: {name: shop}
spec:
  started: true
  routingClass: cluster
  template:
    attributes: {controller.devfile.io/storage-type: per-workspace}
    components:
    - name: tools
      container:
        image: quay.io/devfile/universal-developer-image:ubi9-latest
        volumeMounts:
        - {name: m2, path: /m2}
        - {name: npm, path: /npm}
      attributes:
        container-overrides:
          volumeMounts:
          - {mountPath: /m2, readOnly: true, subPath: lost}
          - {mountPath: /npm, $patch: delete}
          - {name: projects, mountPath: /src}
    - name: m2
      volume: {size: 1Gi}
    - name: npm
      volume: {}

apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata: {name: shop}
spec:
  started: true
  routingClass: cluster
  template:
    attributes: {controller.devfile.io/storage-type: ephemeral}
    projects:
    - name: shop
      git:
        remotes: {origin: 'https://example.com/shop.git'}
    components:
    - name: tools
      container:
        image: quay.io/devfile/universal-developer-image:ubi9-latest
        volumeMounts:
        - {name: m2, path: /home/user/.m2}
        - {name: scratch}
    - name: m2
      volume: {size: 1Gi}
    - name: scratch
      volume: {ephemeral: true, size: 100Mi}

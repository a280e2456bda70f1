apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata: {name: shop}
spec:
  started: true
  routingClass: cluster
  template:
    variables: {tag: ubi9-latest, root: work}
    components:
    - name: tools
      container:
        image: quay.io/devfile/universal-developer-image:{{tag}}
        sourceMapping: /{{ root }}/src
        env:
        - {name: ROOT, value: '{{root}}'}
        volumeMounts:
        - {name: cache, path: '/{{root}}/cache'}
    - name: cache
      volume: {}

# A workspace as Che creates it. Both override volumes lack their defaultMode.
apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata:
  name: shop
  namespace: dev
  annotations:
    che.eclipse.org/che-editor: che-incubator/che-code/latest
spec:
  started: true
  routingClass: che
  contributions:
    - name: editor
      kubernetes: {name: che-code-shop}
  template:
    attributes:
      controller.devfile.io/storage-type: per-user
      pod-overrides:
        spec:
          volumes:
            - {name: dotfiles, secret: {secretName: dotfiles}}
            - {name: maven-settings, configMap: {name: maven-settings}}
    projects:
      - name: shop
        git: {remotes: {origin: https://github.com/example-org/shop.git}}
    components:
      - name: tools
        attributes:
          container-overrides:
            volumeMounts:
              - {name: dotfiles, mountPath: /etc/dotfiles, readOnly: true}
              - {name: maven-settings, mountPath: /etc/maven, readOnly: true}
        container:
          image: quay.io/devfile/universal-developer-image:ubi9-latest
          memoryLimit: 4Gi
          sourceMapping: /projects
          endpoints: [{name: web, targetPort: 8080, exposure: public, protocol: https}]
          volumeMounts: [{name: m2, path: /home/user/.m2}]
      - name: m2
        volume: {size: 2Gi}
    commands:
      - id: build
        exec: {component: tools, commandLine: mvn package, workingDir: "${PROJECT_SOURCE}"}

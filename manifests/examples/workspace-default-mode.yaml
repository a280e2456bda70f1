# Kubernetes adds defaultMode to the Deployment, the operator takes it away again, and the workspace
# times out after five minutes. podmend fills in the default.
apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata:
  name: shop
  namespace: dev
spec:
  started: true
  template:
    attributes:
      pod-overrides:
        spec:
          volumes:
            - name: dotfiles
              secret:
                secretName: dotfiles
    components:
      - name: tools
        container:
          image: quay.io/devfile/universal-developer-image:ubi9-latest
        attributes:
          container-overrides:
            volumeMounts:
              - name: dotfiles
                mountPath: /etc/dotfiles

# Mounts merge by path, so this one silently replaces the sources: the clone succeeds, and the editor
# shows an empty folder. podmend refuses it.
apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata:
  name: billing
  namespace: dev
spec:
  started: true
  template:
    attributes:
      pod-overrides:
        spec:
          volumes:
            - name: scratch
              emptyDir: {}
    components:
      - name: tools
        container:
          image: quay.io/devfile/universal-developer-image:ubi9-latest
        attributes:
          container-overrides:
            volumeMounts:
              - name: scratch
                mountPath: /projects

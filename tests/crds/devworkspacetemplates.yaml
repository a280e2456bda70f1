# A stand-in for the DevWorkspace Operator's CRD, which takes any spec.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: devworkspacetemplates.workspace.devfile.io
spec:
  group: workspace.devfile.io
  scope: Namespaced
  names:
    kind: DevWorkspaceTemplate
    plural: devworkspacetemplates
  versions:
    - name: v1alpha2
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true

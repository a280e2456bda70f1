# A stand-in for ARC's CRD. Like the real one, it refuses a boolean among a template's annotations or labels.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: autoscalingrunnersets.actions.github.com
spec:
  group: actions.github.com
  scope: Namespaced
  names:
    kind: AutoscalingRunnerSet
    plural: autoscalingrunnersets
  versions:
    - name: v1alpha1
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
              properties:
                template:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    metadata:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        annotations: {type: object, additionalProperties: {type: string}}
                        labels: {type: object, additionalProperties: {type: string}}
                listenerTemplate:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    metadata:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        annotations: {type: object, additionalProperties: {type: string}}
                        labels: {type: object, additionalProperties: {type: string}}
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true

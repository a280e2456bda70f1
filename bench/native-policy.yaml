# The scrape annotations of a listener, added by the API server itself.
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata:
  name: scrape
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
    objectSelector:
      matchLabels: {app.kubernetes.io/component: runner-scale-set-listener}
  reinvocationPolicy: IfNeeded
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: >-
          [JSONPatch{op: "add", path: "/metadata/annotations", value: {
            "prometheus.io/path": "/metrics",
            "prometheus.io/port": string(object.spec.containers[0].ports.filter(p, p.name == "metrics")[0].containerPort),
            "prometheus.io/scrape": "true"}}]
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: scrape
spec:
  policyName: scrape

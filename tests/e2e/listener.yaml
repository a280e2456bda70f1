# Gets the prometheus.io annotations. The gate keeps it from ever running.
apiVersion: v1
kind: Pod
metadata:
  generateName: builders-listener-
  labels:
    app.kubernetes.io/component: runner-scale-set-listener
spec:
  schedulingGates: [{name: podmend.dev/e2e}]
  securityContext:
    runAsNonRoot: true
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: listener
      image: registry.example.com/listener
      ports: [{name: metrics, containerPort: 8080}]
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}

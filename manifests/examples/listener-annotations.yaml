# The listener serves metrics, but nothing tells Prometheus, so the dashboards stay empty.
# podmend adds the scrape annotations.
apiVersion: v1
kind: Pod
metadata:
  name: linux-754b578d-listener
  namespace: arc-systems
  labels:
    app.kubernetes.io/component: runner-scale-set-listener
    actions.github.com/scale-set-name: linux
    actions.github.com/scale-set-namespace: ci
spec:
  restartPolicy: Never
  containers:
    - name: listener
      image: ghcr.io/actions/gha-runner-scale-set-controller:0.14.2
      ports:
        - name: metrics
          containerPort: 8080

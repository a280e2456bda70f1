# A Deployment's pod, which is none of podmend's business.
apiVersion: v1
kind: Pod
metadata:
  generateName: shop-7d9f6b5c4-
  namespace: dev
  labels:
    app.kubernetes.io/component: web
    app.kubernetes.io/name: shop
    pod-template-hash: 7d9f6b5c4
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: shop-7d9f6b5c4, uid: 0b6f3c52-8a41-4c7e-b1d9-5e2a7f90c3d4, controller: true}
spec:
  containers:
    - name: web
      image: registry.example.com/shop:1.4.2
      env: [{name: PORT, value: "8080"}]
      ports: [{name: http, containerPort: 8080}]
      readinessProbe: {httpGet: {path: /healthz, port: http}}
      resources: {requests: {cpu: 100m, memory: 128Mi}}
      volumeMounts: [{name: config, mountPath: /etc/shop}]
  volumes:
    - {name: config, configMap: {name: shop}}

# local-path makes hostPath volumes, to which the kubelet never applies fsGroup. Files that another
# user left there stay read-only. podmend warns, and can repair it.
apiVersion: v1
kind: Pod
metadata:
  name: workspace5c0e41b7a9d24f68-7d9f6b5c4-k8m2p
  namespace: dev
  labels:
    controller.devfile.io/devworkspace_id: workspace5c0e41b7a9d24f68
    controller.devfile.io/devworkspace_name: shop
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: workspace5c0e41b7a9d24f68-7d9f6b5c4
      uid: 0b6f3c52-8a41-4c7e-b1d9-5e2a7f90c3d4
      controller: true
spec:
  securityContext:
    runAsUser: 1234
    fsGroup: 1234
  containers:
    - name: tools
      image: quay.io/devfile/universal-developer-image:ubi9-latest
      volumeMounts:
        - name: claim-devworkspace
          mountPath: /projects
          subPath: workspace5c0e41b7a9d24f68/projects
  volumes:
    - name: claim-devworkspace
      persistentVolumeClaim:
        claimName: claim-devworkspace

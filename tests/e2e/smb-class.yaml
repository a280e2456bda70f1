# Nothing is ever provisioned: the only pod that uses it is never scheduled.
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: podmend-e2e
  labels:
    podmend.dev/e2e: "true"
provisioner: file.csi.azure.com
volumeBindingMode: WaitForFirstConsumer

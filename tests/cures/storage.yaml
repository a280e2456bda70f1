# See runners.yaml for the form.

- check: storage-uid-gid/wrong-owner
  fix: 'add mountOptions uid=1001, gid=1001'
  class: |
    provisioner: smb.csi.k8s.io
    mountOptions: [<<|uid=1001, gid=1001>>]
  template: |
    securityContext: {}
    containers: [{name: runner, volumeMounts: [{name: work, mountPath: /home/runner/_work}]}]
    volumes: [{name: work, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: class, accessModes: [ReadWriteMany]}}}}]

- check: storage-uid-gid/wrong-owner
  fix: 'set PV mountOptions uid=1001, gid=1001'
  volume: |
    spec: {csi: {driver: smb.csi.k8s.io}, mountOptions: [<<uid=1000|uid=1001, gid=1001>>]}
  claim: |
    spec: {volumeName: volume}
  runner: |
    securityContext: {}
    containers: [{name: runner, volumeMounts: [{name: a, mountPath: /data}]}]
    volumes: [{name: a, persistentVolumeClaim: {claimName: claim}}]

- check: storage-uid-gid/no-access
  fix: 'add "-o allow_other"'
  class: |
    provisioner: blob.csi.azure.com
    mountOptions: [<<|-o allow_other>>]
  claim: |
    spec: {storageClassName: class, accessModes: [ReadWriteMany]}
  runner: |
    securityContext: {}
    containers: [{name: runner, volumeMounts: [{name: a, mountPath: /data}]}]
    volumes: [{name: a, persistentVolumeClaim: {claimName: claim}}]

- check: storage-uid-gid/no-access
  fix: 'add mountOptions uid=1001, gid=1001, allow-other'
  volume: |
    spec: {csi: {driver: s3.csi.aws.com}, mountOptions: [<<|uid=1001, gid=1001, allow-other>>]}
  claim: |
    spec: {volumeName: volume}
  runner: |
    securityContext: {}
    containers: [{name: runner, volumeMounts: [{name: a, mountPath: /data}]}]
    volumes: [{name: a, persistentVolumeClaim: {claimName: claim}}]

- check: storage-uid-gid/work-on-bucket
  fix: 'put the work on a disk'
  class: |
    provisioner: <<s3|ebs>>.csi.aws.com
  template: |
    securityContext: {fsGroup: 1001}
    containers: [{name: runner, volumeMounts: [{name: work, mountPath: /home/runner/_work}]}]
    volumes: [{name: work, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: class, accessModes: [ReadWriteOnce]}}}}]

- check: storage-uid-gid/no-access-point
  fix: 'use an access point'
  volume: |
    spec: {csi: {driver: efs.csi.aws.com, volumeHandle: 'fs-1<<|::fsap-1>>'}}
  claim: |
    spec: {volumeName: volume}
  runner: |
    securityContext: {}
    containers: [{name: runner, volumeMounts: [{name: a, mountPath: /data}]}]
    volumes: [{name: a, persistentVolumeClaim: {claimName: claim}}]

- check: storage-uid-gid/dubious-owner
  fix: 'parameters uid: "1001", gid: "1001"'
  class: |
    provisioner: efs.csi.aws.com
    parameters: {provisioningMode: efs-ap<<|, uid: "1001", gid: "1001">>}
  template: |
    securityContext: {}
    containers: [{name: runner, volumeMounts: [{name: work, mountPath: /home/runner/_work}]}]
    volumes: [{name: work, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: class, accessModes: [ReadWriteMany]}}}}]

- check: storage-uid-gid/dubious-owner-in-job
  fix: 'add mountOptions uid=1001, gid=1001'
  class: |
    provisioner: smb.csi.k8s.io
    mountOptions: [noperm<<|, uid=1001, gid=1001>>]
  template: |
    securityContext: {}
    containers: [{name: runner, volumeMounts: [{name: work, mountPath: /home/runner/_work}]}]
    volumes: [{name: work, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: class, accessModes: [ReadWriteMany]}}}}]

- check: storage-uid-gid/unknown-driver
  fix: 'add mountOptions uid=1001, gid=1001'
  class: |
    provisioner: share.example.com
    mountOptions: [<<|uid=1001, gid=1001>>]
  template: |
    securityContext: {}
    containers: [{name: runner, volumeMounts: [{name: work, mountPath: /home/runner/_work}]}]
    volumes: [{name: work, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: class, accessModes: [ReadWriteMany]}}}}]

- check: storage-invalid-options/malformed
  fix: 'one option an entry'
  class: |
    provisioner: smb.csi.k8s.io
    mountOptions: [uid=1001<<|,>> gid=1001]
  template: |
    securityContext: {}
    containers: [{name: runner, volumeMounts: [{name: work, mountPath: /home/runner/_work}]}]
    volumes: [{name: work, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: class, accessModes: [ReadWriteMany]}}}}]

- check: storage-invalid-options/ownership-option
  fix: 'remove that from mountOptions, and set fsGroup'
  class: |
    provisioner: nfs.csi.k8s.io
    mountOptions: [<<uid=1001|>>]
  template: |
    securityContext: {<<|fsGroup: 1001>>}
    containers: [{name: runner, volumeMounts: [{name: work, mountPath: /home/runner/_work}]}]
    volumes: [{name: work, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: class, accessModes: [ReadWriteMany]}}}}]

- check: rwx-unsupported/access-mode
  fix: 'ask for ReadWriteOnce'
  class: |
    provisioner: ebs.csi.aws.com
  template: |
    securityContext: {fsGroup: 1001}
    containers: [{name: runner, volumeMounts: [{name: work, mountPath: /home/runner/_work}]}]
    volumes: [{name: work, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: class, accessModes: [<<ReadWriteMany|ReadWriteOnce>>]}}}}]

- check: rwx-unsupported/one-node-disk
  fix: 'ask for ReadWriteOnce'
  class: |
    provisioner: cinder.csi.openstack.org
  template: |
    securityContext: {fsGroup: 1001}
    containers: [{name: runner, volumeMounts: [{name: work, mountPath: /home/runner/_work}]}]
    volumes: [{name: work, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: class, accessModes: [<<ReadWriteMany|ReadWriteOnce>>]}}}}]

- check: fsgroup-missing/root-owned
  fix: 'securityContext.fsGroup: 1001'
  class: |
    provisioner: ebs.csi.aws.com
  template: |
    securityContext: {<<|fsGroup: 1001>>}
    containers: [{name: runner, volumeMounts: [{name: work, mountPath: /home/runner/_work}]}]
    volumes: [{name: work, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: class, accessModes: [ReadWriteOnce]}}}}]

- check: fsgroup-missing/root-owned-share
  fix: "set fsGroup and the driver's fsGroupPolicy: File"
  class: |
    provisioner: fsx.csi.aws.com
  driver: |
    {metadata: {name: fsx.csi.aws.com}, spec: {<<|fsGroupPolicy: File>>}}
  template: |
    securityContext: {<<|fsGroup: 1001>>}
    containers: [{name: runner, volumeMounts: [{name: work, mountPath: /home/runner/_work}]}]
    volumes: [{name: work, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: class, accessModes: [ReadWriteMany]}}}}]

- check: fsgroup-missing/root-owned-share
  fix: 'set mountPermissions: "0777"'
  class: |
    provisioner: file.csi.azure.com
    parameters: {protocol: nfs, fsGroupChangePolicy: None, mountPermissions: "<<0750|0777>>"}
  template: |
    securityContext: {}
    containers: [{name: runner, volumeMounts: [{name: work, mountPath: /home/runner/_work}]}]
    volumes: [{name: work, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: class, accessModes: [ReadWriteMany]}}}}]

- check: fsgroup-ignored/not-applied
  fix: 'defaultVolumeType: local'
  class: |
    provisioner: rancher.io/local-path
    metadata: {annotations: {<<|defaultVolumeType: local>>}}
  claim: |
    spec: {storageClassName: class, accessModes: [ReadWriteOnce]}
  runner: |
    securityContext: {fsGroup: 1001}
    containers: [{name: runner, volumeMounts: [{name: a, mountPath: /data}]}]
    volumes: [{name: a, persistentVolumeClaim: {claimName: claim}}]

- check: fsgroup-ignored/not-applied
  fix: 'mountPermissions: "0777"'
  class: |
    provisioner: nfs.csi.k8s.io
    parameters: {<<|mountPermissions: "0777">>}
  driver: |
    {metadata: {name: nfs.csi.k8s.io}, spec: {fsGroupPolicy: None}}
  template: |
    securityContext: {fsGroup: 1001}
    containers: [{name: runner, volumeMounts: [{name: work, mountPath: /home/runner/_work}]}]
    volumes: [{name: work, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: class, accessModes: [ReadWriteMany]}}}}]

# The spec of a Che workspace's pod on per-user storage, with a persistent home and automounts.
securityContext: {runAsUser: 1234, runAsGroup: 0, runAsNonRoot: true, fsGroup: 1234}
initContainers:
  - name: init-persistent-home
    image: udi
    env: [{name: PROJECTS_ROOT, value: /projects}, {name: PROJECT_SOURCE, value: /projects/shop}]
    volumeMounts:
      - {name: claim-devworkspace, mountPath: /tmp/workspace-storage, subPath: workspace5c0e41b7a9d24f68}
      - &home {name: claim-devworkspace, mountPath: /home/user/, subPath: workspace5c0e41b7a9d24f68/persistent-home}
      - &projects {name: claim-devworkspace, mountPath: /projects, subPath: workspace5c0e41b7a9d24f68/projects}
      - &metadata {name: workspace-metadata, mountPath: /devworkspace-metadata, readOnly: true}
  - name: che-code-injector
    image: che-code
    env: [{name: PROJECTS_ROOT, value: /projects}, {name: PROJECT_SOURCE, value: /projects/shop}]
    volumeMounts:
      - &editor {name: claim-devworkspace, mountPath: /checode, subPath: workspace5c0e41b7a9d24f68/checode}
      - *home
      - *projects
      - *metadata
  - name: project-clone
    image: project-clone
    env: [{name: PROJECTS_ROOT, value: /projects}, {name: DEVWORKSPACE_NAME, value: shop}]
    volumeMounts: [*projects, *metadata]
containers:
  - name: tools
    image: udi
    env: [{name: PROJECTS_ROOT, value: /projects}, {name: PROJECT_SOURCE, value: /projects/shop}]
    volumeMounts:
      - *projects
      - *editor
      - *home
      - *metadata
      - {name: claim-devworkspace, mountPath: /home/user/.m2, subPath: workspace5c0e41b7a9d24f68/m2}
      - {name: ssh-askpass, mountPath: /.ssh-askpass/ssh-askpass.sh, subPath: ssh-askpass.sh, readOnly: true}
      - {name: devworkspace-merged-git-credentials, mountPath: /.git-credentials/, readOnly: true}
      - {name: devworkspace-gitconfig, mountPath: /etc/gitconfig, subPath: gitconfig, readOnly: true}
      - {name: maven-settings, mountPath: /home/user/.m2/settings.xml, subPath: settings.xml, readOnly: true}
      - {name: user-profile, mountPath: /config/user/profile, readOnly: true}
      - {name: kube-api-access-x7k2p, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}
  - name: che-gateway
    image: traefik
    volumeMounts: [{name: che-gateway, mountPath: /etc/traefik}, *metadata]
volumes:
  - {name: claim-devworkspace, persistentVolumeClaim: {claimName: claim-devworkspace}}
  - {name: workspace-metadata, configMap: {name: workspace5c0e41b7a9d24f68-metadata, optional: true, defaultMode: 420}}
  - {name: ssh-askpass, configMap: {name: devworkspace-ssh-askpass, defaultMode: 493}}
  - {name: che-gateway, configMap: {name: workspace5c0e41b7a9d24f68-route, defaultMode: 420}}
  - {name: devworkspace-merged-git-credentials, secret: {secretName: devworkspace-merged-git-credentials, defaultMode: 416}}
  - {name: devworkspace-gitconfig, configMap: {name: devworkspace-gitconfig, defaultMode: 416}}
  - {name: maven-settings, configMap: {name: maven-settings, defaultMode: 416}}
  - {name: user-profile, secret: {secretName: user-profile, defaultMode: 416}}
  - {name: kube-api-access-x7k2p, projected: {sources: [{serviceAccountToken: {path: token}}]}}

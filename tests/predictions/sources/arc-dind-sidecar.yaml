apiVersion: actions.github.com/v1alpha1
kind: AutoscalingRunnerSet
metadata:
  name: linux
  labels: {app.kubernetes.io/version: 0.14.2}
spec:
  githubConfigUrl: https://github.com/example-org
  githubConfigSecret: github
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: runner
        image: ghcr.io/actions/actions-runner:latest
        command: [/home/runner/run.sh]
        env:
        - {name: DOCKER_HOST, value: 'unix:///var/run/docker.sock'}
        volumeMounts:
        - {name: work, mountPath: /home/runner/_work}
        - {name: socket, mountPath: /var/run}
      initContainers:
      - name: copy-externals
        image: ghcr.io/actions/actions-runner:latest
        command: [cp, -r, /home/runner/externals/., /copy/]
        volumeMounts:
        - {name: externals, mountPath: /copy}
      - name: dind
        image: docker:dind
        args: [dockerd, '--host=unix:///var/run/docker.sock', --group=123]
        securityContext: {privileged: true}
        volumeMounts:
        - {name: work, mountPath: /home/runner/_work}
        - {name: socket, mountPath: /var/run}
        - {name: externals, mountPath: /home/runner/externals}
        restartPolicy: Always
      volumes:
      - name: work
        emptyDir: {}
      - name: socket
        emptyDir: {}
      - name: externals
        emptyDir: {}

# Compiles podmend, or with --build-arg BINARY=prebuilt takes the static binary "podmend" from the
# context and pulls nothing (scripts/build-image does that).
ARG BINARY=compiled

FROM rust:1.95-bookworm AS compiled
WORKDIR /src
COPY . .
RUN binary=$(scripts/build-static) && cp "$binary" /podmend

FROM scratch AS prebuilt
COPY podmend /podmend

FROM ${BINARY} AS binary

FROM scratch
LABEL org.opencontainers.image.title="podmend" \
      org.opencontainers.image.description="Admission webhook for CI runners and cloud workspaces" \
      org.opencontainers.image.licenses="Apache-2.0"
COPY --from=binary /podmend /podmend
COPY LICENSE /LICENSE
# Numeric, so that the kubelet can verify runAsNonRoot.
USER 65532:65532
EXPOSE 8443 8080
ENTRYPOINT ["/podmend"]

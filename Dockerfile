ARG BUILDER=docker.io/library/rust:1.95-slim-bookworm

FROM ${BUILDER} AS build
WORKDIR /build
COPY . .
# With the target named, the flag leaves out build scripts and macros, which cannot be static.
RUN target="$(rustc --print host-tuple)" \
    && RUSTFLAGS="-C target-feature=+crt-static" cargo build --release --locked --target "$target" \
    && mkdir -p /image/data \
    && cp "target/$target/release/tictactoe" /image/

FROM scratch
COPY --from=build /image/tictactoe /tictactoe
COPY --from=build --chown=65532:65532 /image/data /data
# For rediss://.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
USER 65532:65532
# The default store is tictactoe.db in the working folder.
WORKDIR /data
VOLUME /data
ENV TICTACTOE_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["/tictactoe", "health"]
ENTRYPOINT ["/tictactoe"]

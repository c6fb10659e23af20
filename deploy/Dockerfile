# This file has not been built: no container engine was available where it was written.
#
#   docker build -f deploy/Dockerfile -t mahbousa .
#   docker run -d --restart unless-stopped --env-file .env -v mahbousa:/data mahbousa
#
# --env-file takes each value as it stands, so write .env without quotes for it.
# For HTTP, set MAHBOUSA_LISTEN=0.0.0.0:8080 and add -p 127.0.0.1:8080:8080 for the proxy. For the metrics, set
# MAHBOUSA_METRICS_LISTEN=0.0.0.0:9090 and add -p 127.0.0.1:9090:9090, which keeps them to this machine.

FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN useradd --system --uid 10001 mahbousa && install -d -o mahbousa -m 700 /data
COPY --from=build /source/target/release/mahbousa /usr/local/bin/
COPY LICENSE fonts/*.txt /usr/share/doc/mahbousa/
USER 10001
# The database is /data/mahbousa.db, and its backups are in /data/backups.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["mahbousa"]
CMD ["serve"]

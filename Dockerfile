FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X beryl/internal/base/observe.version=$VERSION" -o /beryl ./cmd/beryl

# A data folder needs the major version of PostgreSQL that made it, so that is pinned.
FROM debian:bookworm-slim
RUN mkdir /etc/postgresql-common && echo 'create_main_cluster = false' > /etc/postgresql-common/createcluster.conf \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends -o Dpkg::Options::=--force-confold ca-certificates postgresql-15 \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --system beryl && install -d -o beryl -g beryl -m 700 /var/lib/beryl /var/cache/beryl
COPY --from=build /beryl /usr/local/bin/beryl
USER beryl
ENV XDG_CACHE_HOME=/var/cache BERYL_DATA=/var/lib/beryl BERYL_LISTEN=0.0.0.0:7420 BERYL_BASE_URL=http://localhost:7420
VOLUME /var/lib/beryl /var/cache/beryl
EXPOSE 7420
ENTRYPOINT ["beryl"]
CMD ["serve"]

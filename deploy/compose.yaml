# docker compose -f deploy/compose.yaml up --build, from a clone. The log has the sign-in link.
# VERSION in the environment is what `beryl version` will say.
name: beryl
services:
  beryl:
    build: {context: .., args: [VERSION]}
    init: true
    restart: unless-stopped
    stop_grace_period: 1m
    ports: ["127.0.0.1:7420:7420"]
    environment:
      BERYL_BASE_URL: ${BERYL_BASE_URL:-http://localhost:7420}
      BERYL_ALLOWED_HOST: ${BERYL_ALLOWED_HOST:-beryl,host.docker.internal}
    volumes: ["data:/var/lib/beryl"]
volumes:
  data:

# nginx, two replicas and Redis: `docker compose -f deploy/compose.yaml up --build`

name: tictactoe

x-replica: &replica
  build: ..
  restart: unless-stopped
  read_only: true
  depends_on: [redis]
  environment:
    TICTACTOE_STORE: redis://redis:6379
    # Only nginx can reach the replicas, from whichever private range Docker picks.
    TICTACTOE_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    TICTACTOE_RATE_LIMIT: "1200"
    TICTACTOE_LOG_FORMAT: json

services:
  nginx:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports: ["8080:80"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    # nginx looks up the replicas' addresses once, so it restarts when Compose replaces one.
    depends_on:
      replica1: { condition: service_healthy, restart: true }
      replica2: { condition: service_healthy, restart: true }

  replica1: *replica
  replica2: *replica

  redis:
    image: redis:7.2-alpine
    restart: unless-stopped
    command: redis-server --appendonly yes --appendfsync always --maxmemory 256mb --maxmemory-policy noeviction
    volumes: ["rooms:/data"]

volumes:
  rooms:

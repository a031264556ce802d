# PostgreSQL and two processes, with one shard each. docs/scaling.md explains it.
#   docker compose -f compose.postgres.yaml up -d --build

x-settings: &settings
  BLACKJACK_DB: postgresql://blackjack@postgres/blackjack
  PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
  BLACKJACK_METRICS: 0.0.0.0:9100  # No port is published, so only this file's containers reach it.

x-bot: &bot
  build:
    context: .
    args:
      EXTRAS: "[postgres]"
  env_file: .env
  depends_on:
    postgres:
      condition: service_healthy
  healthcheck:
    test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:9100/healthz', timeout=4)"]
    interval: 15s
    start_period: 60s
  # After a reboot each waits for the database. If they keep crashing, they slow down to stay within Discord's logins.
  restart: unless-stopped
  stop_grace_period: 10s

services:
  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: blackjack
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that makes the database at the first start listens on its socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, blackjack]
      interval: 2s
      retries: 30
    restart: unless-stopped

  shard-0:
    <<: *bot
    environment:
      <<: *settings
      BLACKJACK_SHARDS: 0/2

  shard-1:
    <<: *bot
    environment:
      <<: *settings
      BLACKJACK_SHARDS: 1/2

volumes:
  postgres:

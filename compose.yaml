services:
  bot:
    build: .
    env_file: .env
    environment:
      BLACKJACK_DB: /data/blackjack.db
    volumes:
      - data:/data
    # Discord resets the token after 1,000 logins in a day. Docker has no restart delay, so cap the restarts.
    # A network that is down uses none of them: the bot waits for it.
    restart: on-failure:5
    stop_grace_period: 10s

volumes:
  data:

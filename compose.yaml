services:
  bot:
    build: .
    env_file: .env
    environment:
      BLACKJACK_DB: /data/blackjack.db
    volumes:
      - data:/data
    # It comes back after a reboot. If it keeps crashing, the bot itself slows down to stay within Discord's logins.
    restart: unless-stopped
    stop_grace_period: 10s

volumes:
  data:

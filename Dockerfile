FROM python:3.12-slim

# [postgres], for a PostgreSQL database.
ARG EXTRAS=""

COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY bot /src/bot
COPY cogs /src/cogs
RUN pip install --no-cache-dir -c /src/constraints.txt "/src$EXTRAS" \
    && rm -r /src \
    && useradd --uid 10001 --no-create-home blackjack \
    && install -d -o blackjack -m 700 /data

USER 10001
WORKDIR /data
VOLUME /data
ENV BLACKJACK_DB=/data/blackjack.db PYTHONUNBUFFERED=1
ENTRYPOINT ["blackjack-bot"]
CMD ["run"]

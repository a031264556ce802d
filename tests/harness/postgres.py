"""A scratch PostgreSQL server on loopback, and a link to it that can fail."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import psycopg

from bot.store.postgres import schema
from bot.store.postgres.connection import Connection
from bot.store.postgres.url import PostgresUrl

PASSWORD = "hunter2-Zq"


def programs():
    """The folder of the server's programs, or None. Debian keeps them off the path."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda each: float(each.parts[-3]))
    found = shutil.which("initdb") or (debian and debian[-1])
    return Path(found).resolve().parent if found else None


def pooler_program():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def why_no_server():
    if os.name != "posix" or programs() is None:
        return "no PostgreSQL server is installed (Debian's package is postgresql)"
    return None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """Its databases belong to a plain user with a password, as in production. Only a `durable` one flushes."""

    def __init__(self, *, durable=False):
        self._durable, self._names = durable, (f"casino{number}" for number in itertools.count())
        self.account = {"user": "nobody"} if os.geteuid() == 0 else {}  # The server refuses to run as root.
        self._reused = None

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="blackjack-pg-")), free_port()
        if self.account:
            shutil.chown(self.folder, **self.account)
        options = ["-U", "postgres", "-E", "UTF8", "--no-locale", "--no-sync", "--auth-local=trust", "--auth-host=md5"]
        command = [programs() / "initdb", *options, self.folder / "data"]
        subprocess.run(command, check=True, capture_output=True, cwd=self.folder, **self.account)
        self.start()
        self.administer(f"CREATE ROLE dealer LOGIN PASSWORD '{PASSWORD}'")
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        options = ["-D", self.folder / "data", "-k", self.folder, "-h", "127.0.0.1", "-p", str(self.port)]
        if not self._durable:
            options += ["-F", "--full_page_writes=off", "--autovacuum=off", "--shared_buffers=32MB"]
        with (self.folder / "log").open("ab") as log:
            command = [programs() / "postgres", *options]
            self.process = subprocess.Popen(command, stderr=log, cwd=self.folder, **self.account)
        while self.process.poll() is None:
            with suppress(psycopg.OperationalError):
                return self.administer("SELECT 1")
            time.sleep(0.02)
        raise RuntimeError((self.folder / "log").read_text()[-500:])

    def crash(self):
        """Every connection ends at once, and the next start recovers from the log."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def administer(self, sql, database="postgres"):
        place = {"host": str(self.folder), "port": self.port, "user": "postgres", "dbname": database}
        with psycopg.connect(autocommit=True, **place) as db:
            cursor = db.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def url(self, name, port=None):
        return PostgresUrl(f"postgresql://dealer:{PASSWORD}@127.0.0.1:{port or self.port}/{name}")

    def empty_database(self):
        name = next(self._names)
        self.administer(f"CREATE DATABASE {name} OWNER dealer")
        return self.url(name)

    def emptied_database(self):
        """One with the bot's tables and no rows. It is the same one each time, which is ten times as quick."""
        if self._reused is None:
            self._reused = self.empty_database()
            set_up(self._reused)
        name = name_of(self._reused)
        self.administer(
            f"""SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}' AND usename = 'dealer';
                SET session_replication_role = replica;
                DO $$ DECLARE each text; BEGIN
                    FOR each IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP
                        CONTINUE WHEN each IN ('installation', 'meta');
                        EXECUTE 'DELETE FROM ' || each;
                    END LOOP;
                END $$;
                DELETE FROM meta WHERE key != 'hash_key'; UPDATE installation SET last_login = 0;
                ALTER TABLE accounts ALTER id RESTART""",
            name,
        )
        return self._reused

    def drop(self, url):
        self.administer(f"DROP DATABASE {name_of(url)} WITH (FORCE)")

    def cpu_seconds(self):
        """Of the server and all its processes, living or ended. Linux only."""
        ticks = 0
        for path in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                stat = path.read_text().rsplit(")", 1)[1].split()
                if self.process.pid in (int(path.parent.name), int(stat[1])):
                    ticks += sum(map(int, stat[11:15]))
        return ticks / os.sysconf("SC_CLK_TCK")


def name_of(url):
    return url.text.rpartition("/")[2]


def set_up(url):
    with closing(Connection(url)) as db:
        schema.make_ready(db)


def run_sql(url, script):
    """Gives the rows of its last statement."""
    with closing(Connection(url)) as db:
        cursor = db.run(script)
        return cursor.fetchall() if cursor.description else []


class Pooler:
    """A PgBouncer on loopback, before our scratch server. `settings` are its own, such as `pool_mode`."""

    def __init__(self, server, **settings):
        self._server, self._settings = server, settings

    def __enter__(self):
        folder, self.port = self._server.folder, free_port()
        (folder / "users").write_text(f'"dealer" "{PASSWORD}"\n')
        place = {"listen_addr": "127.0.0.1", "listen_port": self.port, "unix_socket_dir": ""}
        settings = place | {"auth_type": "md5", "auth_file": folder / "users"} | self._settings
        lines = ["[databases]", f"* = host=127.0.0.1 port={self._server.port}", "[pgbouncer]"]
        (folder / "pooler.ini").write_text("\n".join([*lines, *(f"{key} = {each}" for key, each in settings.items())]))
        command = [pooler_program(), "--quiet", folder / "pooler.ini"]
        self._process = subprocess.Popen(command, cwd=folder, **self._server.account)
        while self._process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.01)
        raise RuntimeError("PgBouncer did not start")

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    def url(self, direct):
        return self._server.url(name_of(direct), self.port)


class FlakyLink:
    """Passes bytes to and from our scratch server. Set `lose_commit` to break off once the next one has been made."""

    def __init__(self, server):
        self._server, self._pairs, self.lose_commit = server, [], False

    def __enter__(self):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port, self.up = self._listener.getsockname()[1], True
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        for each in (self._listener, *itertools.chain(*self._pairs)):
            _hang_up(each)
            each.close()

    def fail(self):
        """The bot's ends break, and the server does not hear of it. Set `up` to let it connect again."""
        self.up = False
        for near, _ in self._pairs:
            _hang_up(near)

    def tell_server(self):
        for _, far in self._pairs:
            _hang_up(far)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if not self.up:
                    near.close()
                    continue
                far, doomed = socket.create_connection(("127.0.0.1", self._server.port)), threading.Event()
                self._pairs.append((near, far))
                for carry in (self._carry_requests, self._carry_answers):
                    threading.Thread(target=carry, args=(near, far, doomed), daemon=True).start()

    def _carry_requests(self, near, far, doomed):
        with suppress(OSError):
            while data := near.recv(65_536):
                if self.lose_commit and b"COMMIT\0" in data:
                    self.lose_commit = False
                    doomed.set()
                far.sendall(data)

    def _carry_answers(self, near, far, doomed):
        with suppress(OSError):
            while (data := far.recv(65_536)) and not doomed.is_set():
                near.sendall(data)
        _hang_up(near)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)

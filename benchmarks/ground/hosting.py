"""Installing apps from the registries into the cache, and serving them on loopback."""

import os
import random
import shlex
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from shutil import copytree, rmtree

from PIL import Image, ImageColor, ImageDraw

from twinrun.collector.devices.browser.chromium import find_browser

CACHE = Path(os.environ.get("TWINRUN_GROUND") or Path.home() / ".cache" / "twinrun-ground")
PAGES = Path(__file__).with_name("pages")
PICTURES = 24
LONGEST_START = 180  # seconds


def made_once(name: str, recipe: str, make: Callable[[Path], object]) -> Path:
    """A folder of the cache, filled by `make` unless it was already made from the same recipe."""
    folder = CACHE / "apps" / name
    stamp = folder / ".recipe"
    if not stamp.exists() or stamp.read_text() != recipe:
        rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_text(recipe)
    return folder


def npm(name: str, *packages: str) -> Path:
    """The `node_modules` that holds these packages."""
    command = ["npm", "install", "--silent", "--ignore-scripts", *packages, "--prefix"]
    return made_once(name, " ".join(packages), lambda to: subprocess.run([*command, to], check=True)) / "node_modules"


def pip(name: str, *packages: str) -> Path:
    """The `python` of an environment that holds these packages and no others."""

    def make(folder: Path) -> None:
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
        installer = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python"]
        subprocess.run([*installer, "install", "-qq", *packages], check=True)

    return made_once(name, " ".join(packages), make) / "bin" / "python"


def built(name: str, modules: Path, *commands: str) -> Path:
    """A copy of `pages/NAME` in which these commands of the packages, such as a bundler, have been run."""

    def make(folder: Path) -> None:
        copytree(PAGES / name, folder, dirs_exist_ok=True)
        (folder / "node_modules").symlink_to(modules)
        for tool, *arguments in map(shlex.split, commands):
            subprocess.run([modules / ".bin" / tool, *arguments], cwd=folder, check=True)

    sources = [path.read_text() for path in (modules.with_name(".recipe"), *sorted((PAGES / name).iterdir()))]
    return made_once(f"{name}-pages", "\n".join([*commands, *sources]), make)


def pictures() -> Path:
    """A folder of landscapes, `0.jpg` to `23.jpg`, no two of which a person would confuse."""

    def make(folder: Path) -> None:
        for number in range(PICTURES):
            landscape(number).save(folder / f"{number}.jpg", quality=88)

    return made_once("pictures", f"{PICTURES} landscapes", make)


def landscape(seed: int, size: tuple[int, int] = (640, 420)) -> Image.Image:
    chance, hue, (width, height) = random.Random(seed), seed * 137 % 360, size

    def colour(turn: int, light: int) -> tuple[int, ...]:
        return ImageColor.getrgb(f"hsl({(hue + turn) % 360}, 55%, {light}%)")

    fade = Image.linear_gradient("L").resize(size)
    image = Image.composite(Image.new("RGB", size, colour(40, 88)), Image.new("RGB", size, colour(0, 55)), fade)
    pen = ImageDraw.Draw(image)
    pen.circle((chance.uniform(0.25, 0.75) * width, chance.uniform(0.15, 0.4) * height), height / 9, colour(60, 93))
    for depth in range(3):
        ridge = [(x * width / 7, (0.45 + 0.16 * depth + chance.uniform(-0.15, 0.12)) * height) for x in range(8)]
        pen.polygon([*ridge, (width, height), (0, height)], colour(150 + 20 * depth, 48 - 13 * depth))
    return image


@contextmanager
def files(folders: Mapping[str, Path]) -> Iterator[str]:
    """Serve each folder under its prefix, such as `/lib/`, and give the address. The first prefix that fits counts."""

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            prefix = next(prefix for prefix in (*folders, "") if path.startswith(prefix))
            self.directory = str(folders.get(prefix, PAGES))
            return super().translate_path("/" + path.removeprefix(prefix))

        def log_message(self, *arguments: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128  # a kit asks for dozens of modules at once

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def program(command: Sequence[str | Path], env: Mapping[str, str] = {}, cwd: Path | None = None) -> Iterator[str]:
    """Run a server, with a free port in place of `{port}`, and give its address once it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    words = [str(word).replace("{port}", str(port)) for word in command]
    log = CACHE / "server.log"
    with log.open("ab") as output:
        process = subprocess.Popen(words, env={**os.environ, **env}, cwd=cwd, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + LONGEST_START
        while not _listens(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise SystemExit(f"{shlex.join(words)} did not start. See {log}.")
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def confined_browser(folder: Path) -> Path:
    """A Chromium that finds no host but this one."""
    flags = "--no-proxy-server '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'"
    script = folder / "chromium"
    script.write_text(f'#!/bin/sh\nexec {shlex.quote(find_browser() or "chromium")} {flags} "$@"\n')
    script.chmod(0o755)
    return script

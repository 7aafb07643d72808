"""Publishing to a bare repository on this disk."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from fixtures.history import cart, page, record, rows, step
from support import COMMAND, ROOT, needs, twinrun, write

from twinrun.site.publishing.branch import Branch
from twinrun.site.publishing.limits import pages_address
from twinrun.store.blobs import Blob
from twinrun.store.records import DOWNLOAD, VIDEO, LogLine
from twinrun.store.secrecy.texts import SECRETS

SOMEONE = ("-c", "user.name=Someone else", "-c", "user.email=someone@example.invalid")


def git(*arguments, where="."):
    done = subprocess.run(["git", "-C", where, *SOMEONE, *arguments], capture_output=True, text=True, check=True)
    return done.stdout.strip()


@pytest.fixture(autouse=True)
def checkout(sandbox, tmp_path, monkeypatch):
    """A project with uncommitted work, whose origin is beside it. git knows no author."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    git("init", "--bare", "remote.git")
    git("init", "project")
    monkeypatch.chdir(tmp_path / "project")
    git("remote", "add", "origin", "../remote.git")
    write(".gitignore", "*.html\n*.webp\n")
    git("add", ".gitignore")
    record({"Cart": [cart("$24.99")]})


def remote(*arguments):
    return git(*arguments, where="../remote.git")


def published():
    return set(remote("ls-tree", "-r", "--name-only", "gh-pages").splitlines())


def log():
    return remote("log", "--format=%s", "gh-pages").splitlines()


def someone_pushes(files, *how):
    """Gives their commit."""
    if not Path("../theirs").exists():
        git("init", "--initial-branch=gh-pages", "../theirs")
    if remote("branch", "--list", "gh-pages"):
        git("fetch", "../remote.git", "gh-pages", where="../theirs")
        git("reset", "--hard", "FETCH_HEAD", where="../theirs")
    for name, text in files.items():
        write(f"../theirs/{name}", text)
    git("add", ".", where="../theirs")
    git("commit", *(how or ("-m", "Their work")), where="../theirs")
    git("push", "--force", "../remote.git", "gh-pages", where="../theirs")
    return git("rev-parse", "HEAD", where="../theirs")


def publish(*arguments):
    return twinrun("publish", "--json", *arguments)


def publish_another_run(*arguments):
    record({"Cart": [cart()]})
    return publish(*arguments)


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_it_leaves_the_checkout_alone_and_keeps_one_commit():
    before, first = snapshot(), publish()
    assert (first.code, snapshot()) == (0, before) and "may be public" in first.err
    assert {"index.html", ".nojekyll"} <= published() and any(name.endswith(".webp") for name in published())
    assert publish().json["commit"] == ""
    assert publish_another_run().json["commit"] == remote("rev-parse", "gh-pages") != first.json["commit"]
    assert log() == ["Publish the twinrun site"]


def test_foreign_files_and_commits_stay():
    someone_pushes({"CNAME": "example.invalid", "docs/guide.md": "Theirs"})
    publish()
    theirs = someone_pushes({"assets/theirs.css": "p {}"})
    publish_another_run()
    publish_another_run()
    assert {"CNAME", "docs/guide.md", "assets/theirs.css", "index.html"} <= published()
    assert ".nojekyll" not in published()
    assert (remote("rev-parse", "gh-pages^"), len(log())) == (theirs, 4)


def test_another_home_page_is_not_replaced():
    someone_pushes({"index.html": "Theirs", "taken": "A file"})
    assert [publish().json["folder"], publish_another_run().json["folder"]] == ["twinrun", "twinrun"]
    for folder, clash in ((".", "index.html"), ("taken", "taken")):
        refused = publish("--folder", folder)
        assert refused.code == 2 and f"{clash} on gh-pages" in refused.err
    assert remote("show", "gh-pages:index.html") == "Theirs" and "twinrun/index.html" in published()


def test_links_follow_the_site_into_its_folder():
    someone_pushes({"index.html": "Theirs"})
    for url in ("https://example.test/shop", "https://example.test/shop/twinrun/"):
        write("twinrun.toml", f'[site]\nurl = "{url}"')
        assert publish().json["url"] == "https://example.test/shop/twinrun/"
        [finding] = (path for path in published() if "findings/" in path)
        assert f"(https://example.test/shop/{finding})" in remote("show", f"gh-pages:{finding}")


def test_a_readme_is_a_home_page_too():
    someone_pushes({"README.md": "Our manual"})
    publish()
    assert "index.html" not in published()
    assert "twinrun/index.html" in published()


def test_our_commit_is_theirs_once_they_amend_it():
    publish()
    theirs = someone_pushes({"notes.txt": "Theirs"}, "--amend", "--no-edit")
    publish_another_run()
    assert remote("rev-parse", "gh-pages^") == theirs


@pytest.mark.parametrize("published_before", [False, True])
def test_a_competing_push_is_kept(monkeypatch, published_before):
    if published_before:
        publish()
    theirs, run_git = [], Branch.git

    def beaten_to_it(self, *arguments, **options):
        if arguments[0] == "push" and not theirs:
            theirs.append(someone_pushes({"theirs.txt": "First"}))
        return run_git(self, *arguments, **options)

    monkeypatch.setattr(Branch, "git", beaten_to_it)
    assert publish_another_run().code == 0
    assert {"theirs.txt", "index.html"} <= published() and [remote("rev-parse", "gh-pages^")] == theirs


def test_a_protected_branch_gets_a_new_commit():
    remote("config", "receive.denyNonFastForwards", "true")
    publish()
    assert (publish_another_run().json["piled_up"], len(log())) == (True, 2)


def test_a_refused_push_is_an_error():
    write("../remote.git/hooks/pre-receive", "#!/bin/sh\necho closed for the day; exit 1\n").chmod(0o755)
    refused = publish()
    assert refused.code == 2 and "closed for the day" in refused.err


def test_the_checkouts_own_settings_reach_the_remote():
    git("config", f"url.{Path('..').resolve()}/.insteadOf", "short:")
    git("config", "user.name", "Release bot")
    git("config", "user.email", "bot@example.invalid")
    assert publish("--remote", "short:remote.git").code == 0
    assert remote("log", "--format=%an", "gh-pages") == "Release bot"


def test_a_dry_run_pushes_nothing():
    ran = publish("--dry-run")
    assert (ran.code, ran.json["changed"] > 3, remote("branch")) == (0, True, "")


def test_the_budget_leaves_out_the_oldest_detail_but_not_an_open_findings():
    for name in ("Second", "Third", "Fourth"):
        record({name: [page(name)]})
    whole, files = publish().json, published()
    smaller = publish("--budget", (whole["bytes"] - 1) / 1e6)
    assert (whole["left_out"], smaller.json["left_out"]) == ([], [2]) and "left out" in smaller.err
    assert published() < files
    refused = publish("--budget", 0.001)
    assert refused.code == 2 and "--budget" in refused.err


@pytest.mark.parametrize("secret", ['Hunter\'s <2> & "ü"', "8642"])
@pytest.mark.parametrize("place", ["case", "picture"])
def test_a_known_secret_stops_it(monkeypatch, secret, place):
    write("twinrun.toml", '[secrets]\npassword = { env = "SHOP_PASSWORD" }\n')
    assert "SHOP_PASSWORD" in publish("--dry-run").err
    monkeypatch.setenv("SHOP_PASSWORD", secret)
    assert publish("--dry-run").code == 0
    SECRETS.clear()  # it is recorded before the config names it
    typed = step('"Hello" is shown', "Hello", do=f"Type {secret} and go")
    record({"Sign in": [typed if place == "case" else step('"Hello" is shown', "Hello", secret)]})
    rows("delete from derived where kind = 'elements'")  # so that only the pixels give it away
    refused = publish()
    assert (refused.code, remote("branch")) == (2, "") and "{password}" in refused.err and secret not in refused.err


def test_a_short_secret_that_is_in_the_markup_by_chance_does_not(monkeypatch):
    write("twinrun.toml", '[secrets]\ncvv = { env = "SHOP_CVV" }\n')
    monkeypatch.setenv("SHOP_CVV", "100")  # as in `width: 100%`
    record({"Cart": [cart("$100.50")]})
    assert publish().code == 0


@pytest.mark.parametrize("wrong", [("--remote", "upstream"), ("--branch", "a..b"), ("--folder", "../up")])
def test_bad_options_are_named(wrong):
    refused = publish(*wrong)
    assert refused.code == 2 and wrong[0] in refused.err


def test_the_pages_address():
    assert pages_address("git@github.com:Acme/shop.git", "twinrun") == "https://acme.github.io/shop/twinrun/"
    assert pages_address("https://token@github.com/acme/acme.github.io", "") == "https://acme.github.io/"
    assert pages_address("https://git.example.invalid/acme/shop", "") == ""


@pytest.mark.parametrize("listed", [True, False])
def test_a_store_that_lacks_the_published_runs_is_refused(listed, monkeypatch):
    rows("update runs set started = '2026-01-01T00:00:00+00:00'")
    with monkeypatch.context() as earlier:
        if not listed:  # as the first release published
            earlier.setattr("twinrun.site.publishing.branch.RUNS", "other")
        first = publish().json["commit"]
    assert publish("--dry-run").code == 0
    Path("twinrun.db").rename("lost.db")
    refused = publish_another_run()
    assert (refused.code, remote("rev-parse", "gh-pages")) == (2, first) and "--start-over" in refused.err
    shutil.copy("twinrun.db", "fresh.db")
    twinrun("store", "merge", "lost.db")
    assert publish("--dry-run").code == 0
    assert publish("--start-over", "--store", "fresh.db").code == publish("--store", "fresh.db").code == 0
    assert remote("rev-parse", "gh-pages^") == first


def test_the_example_script_carries_the_store_to_another_checkout(monkeypatch):
    needs("gpg", shutil.which("gpg"))
    write("../bin/twinrun", f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"').chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path('../bin').resolve()}{os.pathsep}{os.environ['PATH']}")

    def carry(what, key="right"):
        command = ["bash", ROOT / "docs/examples/carry-store.sh", what]
        return subprocess.run(command, env=os.environ | {"TWINRUN_STORE_KEY": key}, capture_output=True).returncode

    assert (carry("restore"), publish().code, carry("save")) == (0, 0, 0)
    saved = remote("rev-parse", "refs/twinrun/store")
    assert b"SQLite" not in subprocess.check_output(["git", "cat-file", "blob", f"{saved}:part-aa"])
    git("clone", "../remote.git", "../next")
    monkeypatch.chdir("../next")
    assert carry("restore", "wrong") != 0 and not Path("twinrun.db").exists()
    assert (carry("restore"), publish_another_run().code, carry("save")) == (0, 0, 0)
    assert rows("select state from sightings") == [("new",), ("fixed",)]
    monkeypatch.chdir("../project")
    assert carry("save") != 0  # its store is now out of date


@pytest.mark.parametrize("asked", [(), ("logs",), ("downloads", "video")])
def test_logs_downloads_and_video_are_published_only_when_asked_for(asked):
    wrong = cart("$24.99")
    wrong.evidence["ios"].logs = [LogLine("info", "private logs")]
    wrong.evidence["ios"].attachments = {
        f"{DOWNLOAD}page.html": Blob.of(b"private downloads", "text/plain"),
        VIDEO: Blob.of(b"private video", "video/mp4"),
    }
    record({"Cart": [wrong]})
    assert twinrun("publish", *(f"--include={kind}" for kind in asked)).code == 0
    everything = subprocess.run(["git", "-C", "../remote.git", "archive", "gh-pages"], capture_output=True).stdout
    assert tuple(kind for kind in ("logs", "downloads", "video") if f"private {kind}".encode() in everything) == asked

"""Putting a folder of files on a remote git branch that other people may also use.

All work is done in a scratch repository, so the user's own is only read. A list of the files that we wrote goes
with them, and nothing else on the branch is ever changed.
"""

import json
import os
import re
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ...store.errors import InputError

MANIFEST = ".twinrun-published.json"
RUNS = ".twinrun-runs.json"  # the uids of the runs that the site tells of
BESIDE = "twinrun"  # the folder to use when someone else's site is at the top of the branch
HOME_PAGE = re.compile(r"index\.\w+|readme\.(?:md|markdown)", re.IGNORECASE)  # Pages shows a README where no index is
TRIES = 5
# What a checkout may hold that is needed to reach its remote, or to name the author.
ACCESS = r"^(http|credential|url|ssh)\.|^core\.(sshcommand|askpass)$|^user\.(name|email)$"
NOBODY = ("-c", "user.name=twinrun", "-c", "user.email=twinrun@users.invalid")

Tree = dict[str, str]  # each path, with the id of its content


@dataclass
class History:
    """The runs of the store that is being published."""

    starts: dict[str, str]  # by uid, with the shards that were merged into them
    start_over: bool = False  # published runs that it lacks may go


@dataclass
class Pushed:
    folder: str
    changed: int  # files added or replaced
    removed: int
    commit: str = ""  # empty when nothing was pushed
    dropped_runs: bool = False  # it started over, and the commit that has them was kept
    piled_up: bool = False  # the remote would not let our last commit be replaced


def without_login(text: str) -> str:
    return re.sub(r"(?<=://)[^/\s]*@", "", text)


def _git(*arguments: str, input: str = "", env: dict[str, str] | None = None, check: bool = True) -> str:
    try:
        # With a session of its own, ssh has no terminal to prompt on.
        done = subprocess.run(
            ["git", *arguments], input=os.fsencode(input), env=env, capture_output=True, start_new_session=True
        )
    except FileNotFoundError:
        raise InputError("Publishing needs git. Install it, and put it on PATH.") from None
    if done.returncode and check:
        said = without_login(done.stderr.decode(errors="replace").strip())
        raise InputError(f"Nothing was published. Check --remote and your access to it. git said:\n{said}")
    return "" if done.returncode else os.fsdecode(done.stdout).rstrip("\n")


class Branch:
    def __init__(self, remote: str, name: str, scratch: Path):
        """`remote` is a remote of the repository here, an address or a path."""
        self.ref = f"refs/heads/{name}"
        if not _git("check-ref-format", "--normalize", self.ref, check=False):
            raise InputError(f"“{name}” cannot be the name of a branch. Change --branch.")
        named = _git("remote", "get-url", "--push", "--", remote, check=False)
        self.url = named or remote
        if ":" not in self.url:
            path = Path(_git("rev-parse", "--show-toplevel", check=False) if named else "", self.url).expanduser()
            if not named and not path.exists():
                raise InputError(f"There is no git remote “{remote}” here. Give a name or an address with --remote.")
            self.url = str(path.resolve())
        # A git hook sets these to the user's own repository and index.
        local = [name for name in _git("rev-parse", "--local-env-vars").split() if "CONFIG" not in name]
        self._env = {name: value for name, value in os.environ.items() if name not in local}
        _git("init", "--quiet", "--bare", "--template=", str(scratch), env=self._env)
        self._env |= {"GIT_DIR": str(scratch), "GIT_TERMINAL_PROMPT": "0", "GCM_INTERACTIVE": "never"}
        # These may hold a token, so they go through the environment and not into a file or a command line.
        settings = _git("config", "--local", "--includes", "--null", "--get-regexp", ACCESS, check=False)
        for number, entry in enumerate(settings.split("\0")[:-1], int(self._env.get("GIT_CONFIG_COUNT") or 0)):
            key, has_value, value = entry.partition("\n")
            self._env[f"GIT_CONFIG_KEY_{number}"] = key
            self._env[f"GIT_CONFIG_VALUE_{number}"] = value if has_value else "true"
            self._env["GIT_CONFIG_COUNT"] = str(number + 1)

    def git(self, *arguments: str, input: str = "", check: bool = True) -> str:
        return _git(*arguments, input=input, env=self._env, check=check)

    def put(
        self, site: Path, names: Sequence[str], folder: str | None, history: History, *, dry_run: bool = False
    ) -> Pushed:
        """Make the folder hold these files. When someone else pushes first, start again from what they pushed."""
        paths = "".join(f"{site / name}\n" for name in names)
        ids = self.git("hash-object", "-w", "--no-filters", "--stdin-paths", input=paths).split()
        files, tries, replace = dict(zip(names, ids, strict=True)), 0, True
        files[RUNS] = self.git("hash-object", "-w", "--stdin", input=json.dumps(sorted(history.starts), indent=0))
        while True:
            tip = self._fetch()
            tree, pushed = self._tree_with(files, tip, folder, history)
            if dry_run or (tip and tree == self.git("rev-parse", f"{tip}^{{tree}}")):
                return pushed
            parents = self._parents(tip) if replace and not pushed.dropped_runs else [tip]
            pushed.commit, pushed.piled_up = self._commit(tree, parents), not replace
            try:
                # The lease makes the push fail unless the branch is still where we found it.
                lease = f"--force-with-lease={self.ref}:{tip}"
                self.git("push", "--quiet", lease, "--", self.url, f"{pushed.commit}:{self.ref}")
                return pushed
            except InputError:
                tries += 1
                if tries < TRIES and self._tip() != tip:
                    continue
                if not tip or parents == [tip]:
                    raise
                replace = False  # a protected branch takes new commits, but lets none be replaced

    def _tip(self) -> str:
        listed = (line.split("\t") for line in self.git("ls-remote", "--", self.url, self.ref).splitlines())
        return next((id for id, ref in listed if ref == self.ref), "")

    def _fetch(self) -> str:
        if not self._tip():
            return ""
        self.git("fetch", "--quiet", "--no-tags", "--depth=2", "--", self.url, f"+{self.ref}:refs/heads/tip")
        return self.git("rev-parse", "refs/heads/tip")

    def _parents(self, tip: str) -> list[str]:
        """Our own last commit is replaced. It names its tree, so one that anybody has amended is theirs, and stays."""
        if not tip:
            return []
        tree, parents, message = self.git("show", "--no-patch", "--format=%T%x00%P%x00%B", tip).split("\0")
        return parents.split() if message.strip() == _message(tree) and " " not in parents else [tip]

    def _commit(self, tree: str, parents: Iterable[str]) -> str:
        author = (
            () if all(self.git("var", f"GIT_{who}_IDENT", check=False) for who in ("AUTHOR", "COMMITTER")) else NOBODY
        )
        return self.git(*author, "commit-tree", tree, *(f"-p{id}" for id in parents), input=_message(tree) + "\n")

    def _tree_with(self, site: Tree, tip: str, folder: str | None, history: History) -> tuple[str, Pushed]:
        entries = [line.split("\t", 1) for line in self.git("ls-tree", "-rz", tip).split("\0")[:-1]] if tip else []
        there = {path: entry.split()[2] for entry, path in entries}
        if folder is None:
            crowded = _clashes(site, there) or any(map(HOME_PAGE.fullmatch, there))
            folder = BESIDE if MANIFEST not in there and (crowded or f"{BESIDE}/{MANIFEST}" in there) else ""
        prefix = f"{folder}/" if folder else ""
        ours = self._ours(there, prefix)
        lost = self._has_other_runs({path.removeprefix(prefix): there[path] for path in ours}, history)
        if lost and not history.start_over:
            raise InputError(
                "Nothing was published: the site there tells of runs that this store lacks, and their pages and "
                "findings would be erased. Restore the store that has them, or take them in with `twinrun store merge`."
                " To drop them, pass --start-over; to keep both sites, use --folder."
            )
        foreign = {path: id for path, id in there.items() if path not in ours}
        if not folder and foreign.keys() <= {"CNAME"}:  # beside other pages, it could switch their Jekyll off
            site = site | {".nojekyll": self.git("hash-object", "-w", "--stdin")}
        manifest = self.git("hash-object", "-w", "--stdin", input=json.dumps(site, indent=0, sort_keys=True))
        wanted = {prefix + name: id for name, id in (site | {MANIFEST: manifest}).items()}
        if clashes := _clashes(wanted, foreign):
            raise InputError(
                f"{clashes[0]} on {self.ref.removeprefix('refs/heads/')} is not as twinrun wrote it, and would be "
                "replaced. Remove it there, or publish somewhere else with --folder or --branch."
            )
        gone = ours - wanted.keys() - {".nojekyll"}
        lines = [f"0 {'0' * len(manifest)}\t{path}\0" for path in gone]
        lines += [f"100644 {id}\t{path}\0" for path, id in wanted.items()]
        self.git("read-tree", tip or "--empty")
        self.git("update-index", "-z", "--index-info", input="".join(lines))
        changed = sum(there.get(prefix + name) != id for name, id in site.items())
        return self.git("write-tree"), Pushed(folder, changed, len(gone), dropped_runs=lost)

    def _has_other_runs(self, published: Tree, history: History) -> bool:
        if RUNS in published:
            return not history.starts.keys() >= set(json.loads(self.git("cat-file", "blob", published[RUNS])))
        # An earlier release wrote no list, but its page of a run says when that run started.
        pages = {int(run[1]): id for path, id in published.items() if (run := re.fullmatch(r"runs/(\d+)\.html", path))}
        ends = [self.git("cat-file", "blob", pages[end(pages)]) for end in (min, max) if pages]
        return not all(any(started in page for started in history.starts.values()) for page in ends)

    def _ours(self, there: Tree, prefix: str) -> set[str]:
        """The files that we wrote, and that nobody has edited since."""
        if prefix + MANIFEST not in there:
            return set()
        try:
            listed = json.loads(self.git("cat-file", "blob", there[prefix + MANIFEST])).items()
        except (ValueError, AttributeError):
            return set()
        return {prefix + MANIFEST} | {prefix + name for name, id in listed if there.get(prefix + name) == id}


def _message(tree: str) -> str:
    return f"Publish the twinrun site\n\nThe next publish replaces this commit.\n\nTwinrun-Tree: {tree}"


def _clashes(wanted: Tree, foreign: Tree) -> list[str]:
    """The foreign paths that are in the way, as the same file or as a file where the other has a folder."""
    folders = {str(parent) for path in wanted for parent in PurePosixPath(path).parents}
    return [
        path
        for path, id in foreign.items()
        if wanted.get(path, id) != id or path in folders or any(str(up) in wanted for up in PurePosixPath(path).parents)
    ]

"""The config's own commands as recorded steps: setup, before, after, health, and a side's state and trace."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...store.blobs import Blob
from ...store.records import Check, Evidence, Phase, Step
from ...store.secrecy.documents import clean_blob
from ...store.secrecy.texts import PASSWORD_IN_ADDRESS
from ..config.commands import Printed, Ran, run_command
from ..config.files import MAX_BYTES
from ..config.secrets import Secrets, in_clear
from ..config.settings import Config

MOST_OUTPUT = 200_000  # characters kept, from the end
# Not a variable, but a value with its name: `export TOKEN='a'`, `password = a`, `  api_key: a`.
_SAID = re.compile(r"""(?m)^[ \t]*(?:export |set )?([\w.-]+)[ \t]*[=:][ \t]*(["']?)(\S+?|(?<=["']).+?)\2[;,]?\r?$""")


class HookRunner:
    def __init__(self, config: Config, secrets: Secrets):
        self.config, self.secrets = config, secrets

    def run(self, command: str, values: Mapping[str, str]) -> Ran:
        values = {name: in_clear(value) for name, value in values.items()}
        return run_command(command, self.config.folder, self.config.timing.command, values)

    def _learn(self, ran: Ran) -> dict[str, str]:
        """The variables that it printed. Its secrets are known from here on, even if it went on to fail."""
        printed = ran.variables()
        # What a shell traces, or a program logs, is on standard error.
        traced = replace(ran, printed=re.sub(r"(?m)^\++ (export )?", "", ran.errors).encode()).variables()
        declared = {variable.name for variable in (*printed, *traced)}
        said = _SAID.findall(f"{ran.output}\n{ran.errors}")
        traced += [Printed(name, value, "") for name, _, value in said if name not in declared]
        logins = ((v.name, PASSWORD_IN_ADDRESS.search(v.value)) for v in (*printed, *traced) if v.mark != "public")
        traced += [Printed(f"{name}.password", login[1], "secret") for name, login in logins if login]
        nested = [
            member
            for variable in printed
            if not variable.mark and variable.value.startswith("{")
            for member in replace(ran, printed=variable.value.encode()).variables()
        ]
        for variable in (*printed, *traced, *nested):
            if variable.secret:
                self.secrets.add(variable.name, variable.value)
        return {variable.name: self.secrets.conceal(variable.value, words=variable.secret) for variable in printed}

    def steps(
        self, phase: Phase, commands: Sequence[str], sides: Sequence[str], values: Mapping[str, str]
    ) -> tuple[list[Step], dict[str, str], str]:
        """Run commands until one fails. Gives their steps, the variables that they printed, and the failure."""
        steps, variables = [], dict[str, str]()
        for command in commands:
            ran = self.run(command, {**values, **variables})
            variables |= self._learn(ran)
            problem, shown = ran.problem, self.secrets.redact(command)
            said = self.secrets.redact(ran.output + ran.errors, words=True)
            output = Blob.of(said[-MOST_OUTPUT:].encode(), "text/plain")
            step = Step(0, shown, phase=phase, seconds=ran.seconds)
            for side in sides:
                step.evidence[side] = Evidence(shown, attachments={"output": output}, seconds=ran.seconds)
                failed = Check("command", (side,), "blocked", "environment", problem)
                step.checks.append(failed if problem else Check("command", (side,), "pass"))
            steps.append(step)
            if problem:
                return steps, variables, problem
        return steps, variables, ""

    def backend_problem(self) -> str:
        problem = self.run(self.config.health, {}).problem if self.config.health else ""
        return problem and f"The backend is down: {problem}"

    def gather(
        self, side: str, sources: Mapping[str, str | None], evidence: Evidence, values: Mapping[str, str]
    ) -> None:
        """Attach the side's state and trace. One that cannot be had is attached as its error, and blocks its oracle."""
        for name, source in sources.items():
            if source:
                text, problem = self._fetch(source, {**values, "side": side})
                blob = Blob.of((problem or text).encode(), "text/plain" if problem else "application/json")
                evidence.attachments[f"{name} error" if problem else name] = clean_blob(blob)

    def _fetch(self, source: str, values: Mapping[str, str]) -> tuple[str, str]:
        if source.startswith(("http://", "https://")):
            data, problem = _download(source, self.config.timing.device)
        else:
            ran = self.run(source, values)
            data, problem = ran.printed, ran.problem
        if problem or len(data) > MAX_BYTES:
            return "", problem or f"it is over the limit of {MAX_BYTES // 1_000_000} MB"
        try:  # strictly, since replacing what cannot be read would make two different values the same
            return data.decode(json.detect_encoding(data)), ""
        except UnicodeDecodeError:
            return "", "it is not UTF-8 text"


def _download(url: str, timeout: float) -> tuple[bytes, str]:
    from ..config.http import FAULTS, client_for  # slow to import, and most runs fetch nothing

    data = bytearray()
    try:
        with client_for(url, timeout) as client, client.stream("GET", url) as reply:
            if not reply.is_success:
                return b"", f"{url} answered {reply.status_code}"
            for chunk in reply.iter_bytes():
                data += chunk
                if len(data) > MAX_BYTES:
                    break
    except FAULTS as error:
        return b"", f"{url} broke off its answer" if data else f"{url} did not answer: {error}"
    return bytes(data), ""

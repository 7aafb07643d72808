"""Text for a ticket, a pull request or a chat message, in the markup that each place reads."""

import re
from urllib.parse import quote

MOST_CHARACTERS = 400  # of any one text


class Markdown:
    """Users' text stays text: it makes no link, tag, table, heading or mention."""

    CODE = "`{}`"
    NUMBERED = "{}."

    @classmethod
    def coded(cls, text: str) -> str:
        """twinrun's own advice, which marks commands and settings with backticks."""
        return re.sub(
            r"\\?`([\w\\ .\[\]-]+?)\\?`", lambda code: cls.CODE.format(code[1].replace("\\", "")), cls.text(text)
        )

    @classmethod
    def text(cls, text: str) -> str:
        text = re.sub(r"[\\`*\[\]<&|~]|(?<![^\W_])_|_(?![^\W_])|^[#+=>-]|#$", r"\\\g<0>", _one_line(text))
        return re.sub(r"(?<!\w)@(?=\w)", "@\u2060", re.sub(r"^(\d+)([.)] )", r"\1\\\2", text))

    @classmethod
    def title(cls, text: str, url: str) -> str:
        return f"### [{cls.text(text)}]({_address(url)})" if url else f"### {cls.text(text)}"

    @classmethod
    def bold(cls, text: str) -> str:
        return f"**{cls.text(text)}**"


class Slack(Markdown):
    """Slack has its own links and no backslash escapes. Only text in angle brackets can call anyone."""

    @classmethod
    def text(cls, text: str) -> str:
        return _one_line(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    @classmethod
    def title(cls, text: str, url: str) -> str:
        return f"*<{_address(url)}|{cls.text(text)}>*" if url else cls.bold(text)

    @classmethod
    def bold(cls, text: str) -> str:
        return f"*{cls.text(text)}*"


class Jira(Slack):
    """The wiki markup that Jira reads from a link."""

    CODE = "{{{{{}}}}}"
    NUMBERED = "#"

    @classmethod
    def text(cls, text: str) -> str:
        return re.sub(r"[{}\[\]*_|!^~+#?-]", r"\\\g<0>", _one_line(text).replace("\\", "&#92;"))

    @classmethod
    def title(cls, text: str, url: str) -> str:
        return f"h3. [{cls.text(text)}|{_address(url)}]" if url else f"h3. {cls.text(text)}"


def _one_line(text: str) -> str:
    text = "".join(c if c.isprintable() else " " for c in text.strip()[: MOST_CHARACTERS + 1])
    return text if len(text) <= MOST_CHARACTERS else text[: MOST_CHARACTERS - 1] + "…"


def _address(url: str) -> str:
    return quote(url, safe=":/?#@!$&=+,;%~")

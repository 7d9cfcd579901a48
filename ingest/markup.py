"""Reads text and Markdown, keeping the file's own lines.

A Markdown parser would reflow lines and take a zine's asterisks and angle brackets for markup, so this one
removes only what is clearly markup.
"""

import html
import re

from ingest.files.styled import PageWriter, superscript
from ingest.pages import MarkKind, Page

_WITHIN_PARAGRAPH = r"(?:(?!\n[ \t]*\n).){1,2000}?"
_HEADING = re.compile(r"(?:^|(?<=\f))#{1,6}[ \t]+(?=[^\s#])(.*?)(?:[ \t]+#+)?[ \t]*$", re.MULTILINE)
_BOLD = re.compile(rf"(?<![\w*\\])(\*\*\*?|__)(?=[^\s*_,;)])({_WITHIN_PARAGRAPH})(?<=[^\s*_\\])\1(?![*_])", re.DOTALL)
_ITALIC = re.compile(r"(?<![^\s>])([*_])(?=[\w\"'“‘<(])(?!_)([^*_\n]+?)(?<=[^\s\\])\1(?![\w*])")
_TILDES = re.compile(rf"(?<![~\\])~~(?=[^\s~])({_WITHIN_PARAGRAPH})(?<=[^\s~])~~(?!~)", re.DOTALL)
_SUPERSCRIPT = re.compile(r"<sup>([^<]*)</sup>", re.IGNORECASE)
_LINK = re.compile(r"!?\[([^\[\]\n]*)\]\((?:https?://|mailto:|#|[\w./-]+\.(?:png|jpe?g|html?|md|pdf))[^\s)]*\)")
_AUTOLINK = re.compile(r"<(https?://[^\s<>]+)>")
_OTHER_TAG = re.compile(r"</?(?:i|em|sub)>|<input type=[^<>\n]*>")
_FENCE = re.compile(r"^```\w*[ \t]*$|^>[ ]?|\\$", re.MULTILINE)
_TOKEN = re.compile(r"(</?(?:u|ins|s|del|strike|b|strong)>|\\[!-/:-@\[-`{-~]|&#?\w{2,8};|\n[ \t]*\n)", re.IGNORECASE)
_TAG_KINDS = {"u": MarkKind.UNDERLINE, "ins": MarkKind.UNDERLINE} | dict.fromkeys(
    ("s", "del", "strike"), MarkKind.STRIKE
)
_BOLD_TAGS = ("b", "strong")
# In plain text, other backslashes are likelier to be drawings or paths.
_ESCAPED_IN_TEXT = "$*_#"
_OVERSTRUCK = re.compile(r"(?:_\x08[^\n]|[^\n]\x08_)+")


def read_text(text: str, markdown: bool) -> list[Page]:
    writer = PageWriter()
    text = _without_decoration(text, markdown)
    open_tags: set[str] = set()

    def write(words: str) -> None:
        marks = (_TAG_KINDS[tag] for tag in open_tags if tag in _TAG_KINDS)
        writer.write(words, marks, bold=not open_tags.isdisjoint(_BOLD_TAGS))

    for index, match in enumerate(parts := _TOKEN.split(text)):
        if index % 2 == 0:
            write(match)
        elif match.startswith("</"):
            open_tags.discard(match[2:-1].lower())
        elif match.startswith("<") and _is_tag(match.lower(), parts[index : index + 40]):
            open_tags.add(match[1:-1].lower())
        else:
            write(_literal(match, markdown))
            # A lost closing tag must not mark the rest of the issue.
            if match.startswith("\n"):
                open_tags.clear()
    return writer.pages()


def _is_tag(tag: str, following: list[str]) -> bool:
    """Whether this opens a mark. `<s>` with no closing tag may be a GM's sign for support."""
    return tag in ("<u>", "<b>", "<strong>") or f"</{tag[1:]}" in map(str.lower, following)


def _literal(token: str, markdown: bool) -> str:
    if token.startswith("\\") and (markdown or token[1] in _ESCAPED_IN_TEXT):
        return token[1]
    if token.startswith("&") and markdown:
        return html.unescape(token)
    return token


def _without_decoration(text: str, markdown: bool) -> str:
    text = _OVERSTRUCK.sub(lambda match: "<u>{}</u>".format(re.sub("_\x08|\x08_", "", match[0])), text)
    text = re.sub(".\x08", "", text)
    text = _HEADING.sub(
        lambda match: match[0] if match[0].startswith("# ") and match[1][0].isdigit() else match[1], text
    )
    text = _BOLD.sub(r"<b>\2</b>", text)
    text = _TILDES.sub(r"<del>\1</del>", text)
    text = _SUPERSCRIPT.sub(lambda match: superscript(match[1]), text)
    text = _OTHER_TAG.sub("", _AUTOLINK.sub(r"\1", text))
    if markdown:
        text = re.sub(r"<br ?/?>", " ", _FENCE.sub("", _LINK.sub(r"\1", text)))
        text = _ITALIC.sub(r"\2", text)
    return text

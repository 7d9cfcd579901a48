"""What a page is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar
from urllib.parse import quote, urlencode

from jinja2.environment import TemplateModule
from markupsafe import Markup
from starlette.datastructures import QueryParams

from api.safety import POLICY
from api.templating import templates
from corpus.catalogue import Issue
from dipzine.errors import NotFound
from dipzine.reading_room import View
from dipzine.reading_room.addresses import KeyTable, issue_key
from extract.source import Source
from search.results import Subject

T = TypeVar("T")

ROWS_A_PAGE = 150
_LONGEST_CITED = 120


@dataclass(frozen=True, slots=True)
class Reply:
    """A costly `body` has a `key`, which is the same whenever the body would be. A `download` is a file name."""

    body: str | Path | Callable[[], bytes]
    media_type: str = "text/html"
    key: str | None = None
    download: str | None = None


class Moved(Exception):
    """The thing has another address now."""

    def __init__(self, address: str) -> None:
        self.address = address


Route = tuple[str, Callable[..., Reply]]


@dataclass(frozen=True, slots=True)
class Part(Generic[T]):
    """One page of a long list, whose first page is at `address`."""

    rows: Sequence[T]
    total: int
    number: int
    last: int
    address: str

    @classmethod
    def of(cls, rows: Sequence[T], number: int, address: str) -> "Part[T]":
        last = max(1, -(-len(rows) // ROWS_A_PAGE))
        if not 1 <= number <= last:
            raise NotFound("The list has no such page.")
        return cls(rows[(number - 1) * ROWS_A_PAGE : number * ROWS_A_PAGE], len(rows), number, last, address)

    def address_of(self, number: int) -> str:
        return f"{self.address}page/{number}/" if number > 1 else self.address


@dataclass(slots=True)
class Visit:
    """Addresses have no leading slash. `origin` is the site's own, with a final slash, or empty if it is unknown.

    `links` gathers every address that the page leads to, which is how `publish` finds the rest of the site.
    With the archivist's `login`, a page also has the forms that put it right.
    """

    view: View
    address: str
    title: str
    origin: str = ""
    published: bool = False
    query: Mapping[str, str] = field(default_factory=dict)
    login: object = None
    links: set[str] = field(default_factory=set)

    def render(self, template: str, **context: Any) -> Reply:
        return Reply(templates.get_template(template).render(self._context(), policy=POLICY, **context))

    def macros(self, template: str) -> TemplateModule:
        return templates.get_template(template).make_module(self._context())

    def _context(self) -> dict[str, Any]:
        here = f"/{quote(self.address)}?{self.query or ''}".rstrip("?")
        common = {"visit": self, "link": self.link, "site_title": self.title, "published": self.published}
        return common | {"archivist": self.login, "login": self.login, "here": here}

    def link(self, address: str) -> str:
        self.links.add(address)
        return ("../" * self.address.count("/") or "./" if self.published else "/") + quote(address)

    def absolute(self, address: str) -> str:
        self.links.add(address)
        return self.origin + quote(address)

    def every(self, name: str) -> list[str]:
        """Each value that the address gives for a parameter."""
        return self.query.getlist(name) if isinstance(self.query, QueryParams) else []

    def search_link(self, **asked: object) -> str:
        query = urlencode({name: value for name, value in asked.items() if value})
        return f"{self.link('search/' if self.published else 'search')}?{query}"

    def at(self, table: KeyTable[T], key: str) -> T:
        """The thing whose key is the second step of this address. Raises Moved for a former key."""
        own, thing = table.find(key)
        self._stay(key, own)
        return thing

    def issue_at(self, key: str, number: int | None = None) -> Issue:
        """The issue with this key. Raises Moved if it, or its page `number`, has another address."""
        for former, pages in self.view.moved_pages.items():
            if issue_key(former) == issue_key(key) and (place := pages.get(1 if number is None else number)):
                rest = "" if number is None else f"{place[1]}/{self.address.rpartition('/')[2]}"
                raise Moved(f"issues/{issue_key(place[0])}/{rest}")
        issue = self.view.issue(key)
        self._stay(key, issue_key(issue.id))
        return issue

    def _stay(self, key: str, own: str) -> None:
        if key != own:
            section, _, rest = self.address.split("/", 2)
            raise Moved(f"{section}/{own}/{rest}")

    def issue(self, document: str, rest: str = "") -> str:
        return self.link(f"issues/{issue_key(document)}/{rest}")

    def line(self, source: Source, words: str | None = None) -> str:
        """The address of a line. The viewer marks `words` there: give only what the public may see."""
        cited = f"?{urlencode({'cited': words[:_LONGEST_CITED]})}" if words else ""
        return f"{self.issue(source.sha256, f'{source.page}/')}{cited}#line-{source.line}"

    def cite(self, source: Source, words: str | None = None) -> Markup:
        """A link to the very line, and to the `words` that it is cited for."""
        if not (issue := self.view.issues.get(source.sha256)):
            return Markup()
        where = f"p. {source.page}" if issue.pages > 1 else f"line {source.line}"
        return Markup('<a href="{}">{}, {}</a>').format(
            self.line(source, words), issue_title(issue), where.replace(" ", "\xa0")
        )

    def person(self, name: str | None) -> Markup:
        """A name, as a link to its person. A surname alone could be anyone's, and gets none."""
        return self._named("people", self.view.people.key_of(name) if name and " " in name else None, name)

    def zine(self, title: str | None) -> Markup:
        """A link to a zine, under the title that its own page has, since directories print theirs in capitals."""
        zines = self.view.zines
        key = zines.key_of(title)
        return self._named("zines", key, zines.entries[key].title if key and title and title.isupper() else title)

    def game(self, id: str | None) -> Markup:
        return self._named("games", self.view.game_ids.key_of(id), id)

    def subject(self, subject: Subject) -> Markup:
        """A link to the person, game or zine that a query names."""
        if subject.kind == "person":
            return self._named("people", self.view.people.key_of(subject.id), subject.name)
        if subject.kind == "game":
            return self._named("games", self.view.game_ids.key_of(subject.id), subject.name)
        return self.zine(subject.id)

    def _named(self, section: str, key: str | None, name: str | None) -> Markup:
        if not key:
            return Markup.escape(name or "")
        return Markup('<a href="{}">{}</a>').format(self.link(f"{section}/{key}/"), name)


def issue_title(issue: Issue) -> str:
    return str(issue.ref) if issue.zine else issue.file


templates.filters["issue_title"] = issue_title

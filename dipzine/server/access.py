"""The archivist's password and API tokens. Only their hashes are kept."""

import hashlib
import hmac
import os
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from corpus.errors import ArchiveError
from corpus.files import replacing
from dipzine.errors import NotFound, WrongUsage
from dipzine.wording import single_line

SHORTEST_PASSWORD, _LONGEST_PASSWORD = 10, 1000
# Without the characters that are taken for one another.
_CODE_LETTERS = "ACDEFGHJKMNPQRTUVWXY34679"


@dataclass(frozen=True, slots=True)
class Token:
    id: str
    name: str
    made: str


@dataclass(frozen=True, slots=True)
class _Scrypt:
    salt: bytes
    digest: bytes = b""
    n: int = 2**15
    r: int = 8
    p: int = 3

    def of(self, password: str) -> bytes:
        data = unicodedata.normalize("NFKC", password).encode("utf-8", "replace")
        return hashlib.scrypt(data, salt=self.salt, n=self.n, r=self.r, p=self.p, maxmem=2**28, dklen=32)


@dataclass(slots=True)
class _Keys:
    """`tokens` are filed by their SHA-256: being random, they need no slow hash."""

    password: _Scrypt | None = None
    tokens: dict[str, Token] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Access:
    archive: Path

    @property
    def code_file(self) -> Path:
        return self.archive / "first-password-code.txt"

    @property
    def _file(self) -> Path:
        return self.archive / "access.json"

    def password_stamp(self) -> bytes | None:
        """A value that changes whenever the password does. None while there is no password."""
        password = self._keys().password
        return password.salt if password else None

    def first_code(self) -> str:
        """The code for setting the first password from a browser, which proves access to the archive's folder."""
        with self._locked():
            if not self.code_file.exists() or len(self.code_file.read_bytes().strip()) < 12:
                code = "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(3))
                _write_private(self.code_file, f"{code}\n".encode())
            return self.code_file.read_text("ascii", "ignore").strip()

    def is_first_code(self, code: str) -> bool:
        given, right = ("".join(filter(str.isalnum, each)).upper() for each in (code, self.first_code()))
        return hmac.compare_digest(given.encode("utf-8", "replace"), right.encode())

    def set_password(self, password: str) -> None:
        if not SHORTEST_PASSWORD <= len(password) <= _LONGEST_PASSWORD:
            raise WrongUsage(f"A password needs at least {SHORTEST_PASSWORD} characters. A few words will do.")
        salt = secrets.token_bytes(16)
        with self._changing() as keys:
            keys.password = _Scrypt(salt, _Scrypt(salt).of(password))
        self.code_file.unlink(missing_ok=True)

    def is_password(self, password: str) -> bool:
        kept = self._keys().password
        return bool(kept and hmac.compare_digest(kept.of(password[: _LONGEST_PASSWORD + 1]), kept.digest))

    def tokens(self) -> list[Token]:
        return list(self._keys().tokens.values())

    def new_token(self, name: str) -> tuple[Token, str]:
        """The token's record, and its secret, which cannot be had again."""
        if not (label := single_line(name)):
            raise WrongUsage("Give the token a name, such as that of the program which will use it.")
        secret = f"dz_{secrets.token_urlsafe(32)}"
        token = Token(secrets.token_hex(4), label, datetime.now(UTC).isoformat(timespec="seconds"))
        with self._changing() as keys:
            keys.tokens[_digest(secret)] = token
        return token, secret

    def revoke(self, id: str) -> None:
        with self._changing() as keys:
            if all(token.id != id for token in keys.tokens.values()):
                raise NotFound(f"There is no token '{id}'.")
            keys.tokens = {digest: token for digest, token in keys.tokens.items() if token.id != id}

    def is_token(self, secret: str) -> bool:
        return _digest(secret) in self._keys().tokens

    def _keys(self) -> _Keys:
        try:
            return msgspec.json.decode(self._file.read_bytes(), type=_Keys)
        except FileNotFoundError:
            return _Keys()
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise ArchiveError(f"{self._file.name} is damaged. Delete it, and set a password again.") from error

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock

        with FileLock(self.archive / "access.lock"):
            yield

    @contextmanager
    def _changing(self) -> Iterator[_Keys]:
        with self._locked():
            yield (keys := self._keys())
            _write_private(self._file, msgspec.json.encode(keys))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()


def _write_private(target: Path, data: bytes) -> None:
    with replacing(target) as draft, os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
        file.write(data)

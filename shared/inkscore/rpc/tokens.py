"""Who may call. Only a token's hash is stored."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, delete, insert, select, true, update

from inkscore.refusals import ForbiddenError, NotFoundError, TakenError, UnauthenticatedError, check_names
from inkscore.roles import MACHINE, OWNER, Role
from inkscore.storage import tables
from inkscore.storage.records import AnyRow, Records
from inkscore.storage.tables import tokens


@dataclass(frozen=True)
class Caller:
    name: str
    role: Role
    assessments: tuple[str, ...]
    """Empty for all."""
    revoked: bool = False

    def may_see(self, assessment_id: str) -> bool:
        return not self.assessments or assessment_id in self.assessments

    def require(self, assessment_id: str) -> None:
        if not self.may_see(assessment_id):
            raise ForbiddenError(f"this token is not for the assessment {assessment_id!r}")

    @property
    def only_uploader(self) -> str | None:
        """A station sees what it has sent, and no other station's file names."""
        return self.name if self.role == Role.station else None

    def sees(self, assessment_id: ColumnElement[str]) -> ColumnElement[bool]:
        return assessment_id.in_(self.assessments) if self.assessments else true()


class Tokens:
    def __init__(self, records: Records) -> None:
        self._records = records

    def create(self, name: str, role: Role, assessments: Sequence[str] = ()) -> str:
        """Returns the secret, which nothing can show again. A revoked token's name can be given anew."""
        check_names(name=name)
        with self._records.write("tokens") as connection:
            connection.execute(delete(tokens).where(tokens.c.name == name, tokens.c.revoked))
            if name in (MACHINE, OWNER) or connection.scalar(
                select(tokens.c.name).where(tokens.c.name == name)
            ):
                raise TakenError(f"the name {name!r} is taken; choose another, or revoke that token first")
            return _add(connection, name, role, assessments)

    def renew_owners(self) -> str:
        """An admin's token for the owner of `serve`, in place of the one before."""
        with self._records.write("tokens") as connection:
            connection.execute(delete(tokens).where(tokens.c.name == OWNER))
            return _add(connection, OWNER, Role.admin, ())

    def revoke(self, name: str) -> None:
        with self._records.write("tokens") as connection:
            if not connection.execute(
                update(tokens).where(tokens.c.name == name).values(revoked=True)
            ).rowcount:
                raise NotFoundError(f"there is no token named {name!r}")

    def unknown(self, assessment_ids: Sequence[str]) -> list[str]:
        with self._records.read() as connection:
            return sorted(set(assessment_ids) - set(connection.scalars(select(tables.assessments.c.id))))

    def all(self) -> list[Caller]:
        with self._records.read() as connection:
            return [_caller(row) for row in connection.execute(select(tokens).order_by(tokens.c.name))]

    def caller(self, secret: str) -> Caller:
        with self._records.read() as connection:
            row = connection.execute(select(tokens).where(tokens.c.digest == _digest(secret))).first()
        if row is None or row.revoked:
            raise UnauthenticatedError("the token is unknown or revoked")
        return _caller(row)


def _add(connection: Connection, name: str, role: Role, assessments: Sequence[str]) -> str:
    secret = f"ink_{secrets.token_urlsafe(32)}"
    token = {"name": name, "role": role.value, "assessments": list(assessments), "revoked": False}
    connection.execute(insert(tokens).values(**token, digest=_digest(secret)))
    return secret


def _caller(row: AnyRow) -> Caller:
    return Caller(row.name, Role(row.role), tuple(row.assessments), row.revoked)


def _digest(secret: str) -> str:
    """A fast hash is enough for 256 random bits."""
    return hashlib.sha256(secret.encode()).hexdigest()

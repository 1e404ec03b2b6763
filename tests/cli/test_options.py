import pytest
from commands import inkscore, inkscore_process

NOT_UTF8 = b"caf\xe9".decode(errors="surrogateescape")


@pytest.mark.parametrize(
    "arguments",
    [
        ("push", ".", "--assessment", NOT_UTF8),
        ("push", ".", "--assessment", "t", "--batch", NOT_UTF8),
        ("watch", ".", "--assessment", NOT_UTF8),
        ("status", "--assessment", NOT_UTF8),
        ("withdraw", "a.png", "--assessment", NOT_UTF8),
        ("token", "create", "desk", "--role", "reader", "--assessment", NOT_UTF8),
        ("token", "revoke", NOT_UTF8),
    ],
)
def test_a_name_that_is_not_text_is_refused_before_anything_is_done(arguments):
    result = inkscore(*arguments)
    assert result.exit_code == 2
    assert "not UTF-8" in result.stderr


def test_help_loads_no_heavy_library():
    loaded = inkscore_process("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    names = {line.rpartition("|")[2].strip() for line in loaded.splitlines()}
    assert "typer" in names
    assert not names & {"numpy", "grpc", "sqlalchemy", "pydantic", "google.protobuf", "rich.markdown"}

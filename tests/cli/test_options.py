import pytest
from commands import inkscore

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

"""How bad input is reported."""

import difflib
import warnings
from collections.abc import Collection, Iterable


class InputError(ValueError):
    """Input that cannot be used. The message names the file, the record and the cause."""


class InputWarning(UserWarning):
    """Input of which a named part was skipped or could not be measured."""


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=3)


def some(names: Iterable[object], most: int = 8) -> str:
    """List names for a message.

    >>> some("abc", most=2)
    "'a', 'b' and 1 more"
    """
    quoted = [repr(str(name)) for name in names]
    rest = f" and {len(quoted) - most:,} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + rest


def check_choice(what: str, value: object, choices: Collection[str]) -> None:
    """Refuse a value that is not among the choices, and suggest the nearest."""
    if isinstance(value, str) and value in choices:
        return
    nearest = difflib.get_close_matches(str(value), list(choices), n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    raise InputError(f"Unknown {what} {value!r}.{hint} Choose from: {some(choices, 40) or 'none'}.")

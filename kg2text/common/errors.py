"""The errors that kg2text raises for a cause that the user can fix."""

from kg2text.common.urls import is_web_address, shown_name, without_credentials


class InputError(ValueError):
    """A file, setting or model folder that cannot be used. The message names the cause, and holds no password."""

    def __init__(self, message: str) -> None:
        super().__init__(without_credentials(message))


class UnavailableError(InputError):
    """A store or an endpoint gives no answers, so there is no use in going on to the next topic."""


def refuse_url(path: object) -> None:
    if is_web_address(path):
        raise InputError(
            f"{shown_name(path)}: it is a URL, and nothing is fetched; download the file, "
            "or give a SPARQL endpoint as --endpoint"
        )


def missing_extra(what: str, extra: str) -> str:
    """How to install one of the optional parts."""
    return f"{what} needs an extra: in kg2text's clone, run pip install '.[{extra}]'"

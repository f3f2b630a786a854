"""The errors that kg2text raises for a cause that the user can fix."""


class InputError(ValueError):
    """A file, setting or model folder that cannot be used. The message names the cause."""


class UnavailableError(InputError):
    """A store or an endpoint gives no answers, so there is no use in going on to the next topic."""

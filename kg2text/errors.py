"""The one error that kg2text raises for a cause that the user can fix."""


class InputError(ValueError):
    """A file, setting or model folder that cannot be used. The message names the cause."""

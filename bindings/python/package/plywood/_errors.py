"""The exceptions."""


class Error(Exception):
    """Plywood could not do it. `kind` tells programs why, such as "IllegalMove"."""

    def __init__(self, message: str, kind: str) -> None:
        super().__init__(message, kind)
        self.kind = kind

    def __str__(self) -> str:
        return str(self.args[0])


class InputError(Error, ValueError):
    """What was given is at fault."""

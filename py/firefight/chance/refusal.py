"""The one error that is meant for the user's eyes."""


class Refused(ValueError):
    """Says what is wrong and what to change. `field` names the input at fault, if one is."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field

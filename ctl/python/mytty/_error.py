class MyttyError(Exception):
    """A failed request. Each failure code has a subclass in mytty.errors, and the message says what to do next."""

    code = ""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


def error_for(code: str, message: str) -> MyttyError:
    """A newer server's code gets the base class."""
    kind = next((kind for kind in MyttyError.__subclasses__() if kind.code == code), MyttyError)
    error = kind(message)
    error.code = code
    return error

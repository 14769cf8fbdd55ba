"""What this library raises."""


class Error(Exception):
    """Its text is for people. Its `code`, such as "bad-json", is for programs and never changes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])

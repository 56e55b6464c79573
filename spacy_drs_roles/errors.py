"""The exceptions that this package raises on purpose."""


class DrsRolesError(Exception):
    """The root of our exceptions. The command line prints these without a traceback."""


class InputError(DrsRolesError, ValueError):
    """Input that cannot be used, with its file and line where they are known."""

    def __init__(self, cause: str, path: object = None, line: int | None = None) -> None:
        super().__init__(cause, path, line)
        self.cause = cause
        self.path = path
        self.line = line

    def __str__(self) -> str:
        if self.path is None:
            return self.cause if self.line is None else f"line {self.line}: {self.cause}"
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        return f"{place}: {self.cause}"

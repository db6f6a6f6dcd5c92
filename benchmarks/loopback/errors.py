"""Discord's refusals, each with its status and code."""

from typing import NamedTuple


class Error(NamedTuple):
    status: int
    code: int
    message: str
    retry_after: float = 0.05
    """Seconds, of a 429."""


class Rejected(Exception):
    def __init__(self, error: Error) -> None:
        self.error = error


UNAUTHORIZED = Error(401, 0, "401: Unauthorized")
MISSING_ACCESS = Error(403, 50001, "Missing Access")
MISSING_PERMISSIONS = Error(403, 50013, "Missing Permissions")
UNKNOWN_MESSAGE = Error(404, 10008, "Unknown Message")
UNKNOWN_WEBHOOK = Error(404, 10015, "Unknown Webhook")
UNKNOWN_INTERACTION = Error(404, 10062, "Unknown interaction")
TOO_MANY_PINS = Error(400, 30003, "Maximum number of pins reached (250)")
ALREADY_ACKNOWLEDGED = Error(400, 40060, "Interaction has already been acknowledged.")
TOO_OLD_TO_EDIT = Error(429, 30046, "Maximum number of edits to messages older than 1 hour reached.")


def usual(status: int, kind: str) -> Error:
    """What Discord most often means by this status, for this kind of call."""
    if status == 404:
        return {"reply": UNKNOWN_INTERACTION, "follow-up": UNKNOWN_WEBHOOK}.get(kind, UNKNOWN_MESSAGE)
    return MISSING_PERMISSIONS if status == 403 else Error(status, 0, "Refused")

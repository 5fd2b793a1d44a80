"""Patient HTTP: a rate limit, time-outs, and retries that back off."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import requests

from .._core.errors import InputError

Result = TypeVar("Result")


class DownloadError(RuntimeError):
    """The service cannot be used now. What was downloaded is kept for the next attempt."""


class RequestError(DownloadError):
    """One request was refused, or failed each time that it was tried."""


@dataclass
class Client:
    interval: float = 0.34
    """Seconds between the starts of two requests."""
    timeout: float = 120
    """Seconds of silence after which a request has failed."""
    first_wait: float = 1
    tries: int = 4
    _last_start: float = 0

    def request(
        self, url: str, read: Callable[[bytes], Result], form: dict[str, Any] | None = None
    ) -> Result:
        """GET, or POST a form, and ``read`` the body. A body that raises InputError is retried."""
        wait, fault = 0.0, ""
        for attempt in range(self.tries):
            time.sleep(max(wait, self._last_start + self.interval - time.monotonic()))
            self._last_start, wait = time.monotonic(), self.first_wait * 2**attempt
            try:
                reply = requests.request(
                    "POST" if form else "GET", url, data=form, timeout=self.timeout
                )
                if reply.ok:
                    return read(reply.content)
            except requests.RequestException as error:
                fault = f"no answer ({type(error).__name__})"
            except InputError as error:
                fault = str(error)
            else:
                fault = f"HTTP {reply.status_code}"
                if reply.status_code != 429 and reply.status_code < 500:
                    raise RequestError(fault)
                if (asked := reply.headers.get("Retry-After", "")).isdigit():
                    wait = max(wait, min(int(asked), 300))
        if fault.startswith(("no answer (Conn", "HTTP 429")):  # A smaller request would not help.
            raise DownloadError(f"{url}: {fault}, {self.tries} times in a row.")
        raise RequestError(fault)

"""Download one address to one file, trying again where that can help."""

from itertools import count
from pathlib import Path
from time import sleep

import requests
from urllib3.exceptions import HTTPError, InvalidHeader
from urllib3.util import Retry

from lncgraph.errors import InputError
from lncgraph.loaders import limits
from lncgraph.progress import log, step

_TIMEOUTS = (20, 600)  # seconds to connect, and of silence: ENCORI computes its answer before it sends a byte
_LONGEST_WAIT = 300
# Seconds before each further attempt, unless the server names its own.
_WAITS = (1, 4)
_WAITS_WHEN_THROTTLED = (5, 15, 30, 60, 120)


class _TransientError(Exception):
    def __init__(self, problem: str, throttled: bool = False, wait: float | None = None) -> None:
        super().__init__(problem)
        self.waits = _WAITS_WHEN_THROTTLED if throttled else _WAITS
        self.wait = wait


def download(url: str, path: Path, name: str) -> None:
    for attempt in count():
        try:
            return _attempt(url, path, name)
        except _TransientError as error:
            if attempt >= len(error.waits):
                raise InputError(f"{url} {error}, at the last of {attempt + 1} attempts.") from None
            wait = error.waits[attempt] if error.wait is None else error.wait
            if wait > _LONGEST_WAIT:
                raise InputError(f"{url} {error} and asks to wait {wait:.0f} s. Try again then.") from None
            log.warning("%s: the server %s; trying again in %.0f s", name, error, wait)
            sleep(wait)
    return None


def _attempt(url: str, path: Path, name: str) -> None:
    headers = {"Accept-Encoding": "identity", "User-Agent": "lncgraph"}
    try:
        with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUTS) as response:
            _check_status(response, url)
            _save(response, url, path, name)
    except requests.exceptions.SSLError:
        raise InputError(f"{url} has no certificate that this computer trusts.") from None
    except (requests.ConnectionError, requests.Timeout):
        raise _TransientError("could not be reached") from None
    except (requests.RequestException, ValueError) as error:
        raise InputError(f"{url} is no address that can be followed ({error}).") from None
    except HTTPError:
        raise _TransientError("broke off before the end") from None


def _check_status(response: requests.Response, url: str) -> None:
    status = response.status_code
    problem = f"answered {status} {response.reason}"
    if status in (408, 429) or status >= 500:
        try:
            wait = Retry().parse_retry_after(response.headers.get("Retry-After", ""))
        except InvalidHeader:
            wait = None
        raise _TransientError(problem, throttled=status == 429, wait=wait)
    if status != 200:
        raise InputError(f"{url} {problem}.")


def _save(response: requests.Response, url: str, path: Path, name: str) -> None:
    total, size = response.raw.length_remaining, 0
    # Some servers call a .gz file gzip-encoded; its checksum is that of the packed bytes.
    chunks = response.raw.stream(2**18, decode_content=not url.partition("?")[0].endswith(".gz"))
    limits.check(url, total or 0, limits.DOWNLOAD_BYTES, "bytes for a download", "Check the address.")
    with path.open("wb") as file, step(f"Downloading {name}", total, unit="B") as advance:
        for chunk in chunks:
            size += file.write(chunk)
            limits.check(url, size, limits.DOWNLOAD_BYTES, "bytes for a download", "Check the address.")
            advance(len(chunk))

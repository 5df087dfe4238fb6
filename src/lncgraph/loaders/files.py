"""Open a plain, gzipped or zipped file by its content, and stream its text within the limits."""

import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, cast

from lncgraph.errors import InputError
from lncgraph.loaders import limits

BLOCK = 4 * 2**20
_GZIP, _ZIP, _EMPTY_ZIP, _XLS = b"\x1f\x8b", b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0"
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, zipfile.BadZipFile, NotImplementedError)
_WEB_PAGE = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,2000}?-->\s*)?<(?:!doctype\s+html|html|head|body|h1|title|error|script)\b",
    re.I | re.S,
)
# IntAct packs its disproved interactions beside the real ones.
_SIDE_FILE = re.compile(r"^\.|^readme|^licen[cs]e|^md5|[_.-]negative\.", re.I)
_HUMAN_FILE = re.compile(r"homo.sapiens|human|(?<![a-z0-9])(hsa|9606)(?![a-z0-9])", re.I)


@dataclass(frozen=True)
class File:
    """A file, and which part of it is meant."""

    path: Path
    member: str | None = None
    sheet: str | None = None
    encoding: str = "utf-8-sig"

    def __str__(self) -> str:
        return str(self.path)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Yield the unpacked bytes. A workbook is not unpacked."""
        with self._open() as (stream, _):
            yield stream

    @contextmanager
    def _open(self) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        try:
            with ExitStack() as stack:
                stream: IO[bytes]
                stream = packed = stack.enter_context(self.path.open("rb"))
                for _ in range(2):  # a server may gzip what is packed already
                    if _starts_with(stream, _GZIP):
                        stream = cast(IO[bytes], stack.enter_context(gzip.GzipFile(fileobj=stream)))
                    elif _starts_with(stream, _ZIP, _EMPTY_ZIP):
                        archive = stack.enter_context(zipfile.ZipFile(stream))
                        if "xl/workbook.xml" in archive.namelist():
                            break
                        stream = stack.enter_context(archive.open(self._member_of(archive)))
                stream.seek(0)
                yield stream, packed
        except FileNotFoundError:
            raise InputError(f"{self} does not exist. Check the path.") from None
        except _DAMAGE as error:
            raise InputError(f"{self} is truncated or damaged ({error}). Get the file again.") from None
        except (OSError, UnicodeError) as error:
            raise InputError(f"{self} cannot be read: {getattr(error, 'strerror', None) or error}.") from None

    def is_workbook(self) -> bool:
        with self.open() as stream:
            return _starts_with(stream, _ZIP, _XLS)

    def start(self) -> str:
        """Return the first lines, enough to recognise the file by."""
        start = ""
        with closing(self.blocks()) as blocks:
            for block in blocks:
                start += block
                if start.count("\n") > 10 or len(start) > limits.LINE_CHARACTERS:
                    break
        return start

    def verify(self) -> None:
        """Check that the file starts as text and, if it is packed, that it is whole."""
        self.start()
        with self.open() as stream:
            while stream.read(BLOCK):
                self._check_size(stream.tell())

    def blocks(self) -> Generator[str, None, None]:
        """Yield the text in blocks of whole lines. Only the last may lack its line break."""
        with (
            self._open() as (stream, packed),
            io.TextIOWrapper(stream, self.encoding, errors="replace") as text,
        ):
            self._check_size(self.path.stat().st_size)
            size = 0
            while block := text.read(BLOCK if size else BLOCK // 16):
                block += text.readline(limits.LINE_CHARACTERS)
                self._check_text(block, first=not size)
                size += len(block)
                self._check_size(size)
                if size > max(limits.PACKING_RATIO_FROM, limits.PACKING_RATIO * packed.tell()):
                    raise InputError(
                        f"{self} unpacks to over {limits.PACKING_RATIO} times its size, which is past the "
                        "limit. If it really holds data, unpack it first."
                    )
                yield block

    def _check_size(self, size: int) -> None:
        limits.check(self, size, limits.UNPACKED_BYTES, "bytes unpacked", "Keep only its human rows.")

    def _check_text(self, block: str, first: bool) -> None:
        if "\0" in block:
            raise InputError(
                f"{self} is not UTF-8 text or a workbook, plain, gzipped or zipped. Save it as one of those, "
                "or name its encoding, such as utf-16, with the option encoding."
            )
        if first and _WEB_PAGE.match(block):
            words = " ".join(re.sub(r"<[^<>]*>", " ", block[:4000]).split())[:120]
            raise InputError(f'{self} is a web page, not data ("{words}"). Get the file itself.')
        if first and re.match(r'\s*(?:\[\s*)?\{\s*"', block):
            raise InputError(f"{self} is JSON, not data in a known layout: {' '.join(block[:120].split())}")
        last_line = len(block) - block.rfind("\n", 0, -1)
        limits.check(self, last_line, limits.LINE_CHARACTERS, "characters in a line", "Is it a table?")

    def _member_of(self, archive: zipfile.ZipFile) -> zipfile.ZipInfo:
        files = {info.filename: info for info in archive.infolist() if not info.is_dir()}
        if self.member:
            names = [name for name in files if self.member in (name, PurePosixPath(name).name)]
        else:
            names = [name for name in files if not _SIDE_FILE.search(PurePosixPath(name).name)]
            human = [name for name in names if _HUMAN_FILE.search(PurePosixPath(name).name)]
            names = [name for name in human if "sapiens" in name.lower()] or human or names
        if len(names) != 1:
            raise InputError(
                f"{self} holds {', '.join(list(files)[:10]) or 'no files'}. "
                "Unpack the one to read, or name it with the option member."
            )
        info = files[names[0]]
        if info.flag_bits & 1:
            raise InputError(f"{self} is protected by a password. Unpack it first.")
        self._check_size(info.file_size)
        return info


def _starts_with(stream: IO[bytes], *magic: bytes) -> bool:
    start = stream.read(4)
    stream.seek(0)
    return start.startswith(magic)

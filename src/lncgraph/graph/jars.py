"""The Neo4j server's jars: fetched once for each user, and verified before every start."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import platformdirs

from lncgraph.errors import ServerError
from lncgraph.fingerprint import file_sha256
from lncgraph.graph.home import holding
from lncgraph.progress import track

PINNED = Path(__file__).with_name("neo4j-2026.08.1.sha256")
_ATTEMPTS = 3


def jar_folder(listing: Path) -> Path:
    root = os.environ.get("LNCGRAPH_SERVER_CACHE") or platformdirs.user_cache_path("lncgraph", False)
    return Path(root).resolve() / listing.stem


def verified_jars(listing: Path = PINNED) -> list[Path]:
    """Return the jars of a list of checksums and coordinates, fetching any that is absent or damaged."""
    folder = jar_folder(listing)
    lines = [line.split() for line in listing.read_text(encoding="ascii").splitlines() if line[0] != "#"]
    jars = {folder / f"{name.replace(':', '-')}.jar": (name, sha256) for sha256, name in lines}

    def wanting() -> list[Path]:
        return [jar for jar, (_, sha256) in jars.items() if not jar.exists() or file_sha256(jar) != sha256]

    if wanting():
        folder.mkdir(parents=True, exist_ok=True)
        with holding(folder / "lock"):
            needed = wanting()  # another command may have fetched them meanwhile
            pool = ThreadPoolExecutor(6)
            try:
                fetched = pool.map(lambda jar: _fetch(jar, *jars[jar]), needed)
                list(track(fetched, f"Downloading Neo4j ({len(needed)} files, once)", len(needed)))
            finally:
                pool.shutdown(cancel_futures=True)
    return list(jars)


def _fetch(jar: Path, coordinates: str, sha256: str) -> None:
    import requests
    from jgo.maven import MavenContext

    group, name, version, *classifier = coordinates.split(":")
    scratch = jar.with_name(f"{sha256[:12]}.partial")  # short, for Windows' limit on paths
    mirror = os.environ.get("LNCGRAPH_MAVEN_MIRROR")
    repositories = {"mirror": mirror.rstrip("/")} if mirror else None
    for _ in range(_ATTEMPTS):
        shutil.rmtree(scratch, ignore_errors=True)
        context = MavenContext(repo_cache=scratch, local_repos=[], remote_repos=repositories, timeout=60)
        artifact = context.project(group, name).at_version(version).artifact(classifier="".join(classifier))
        try:
            download = artifact.resolve()
            if file_sha256(download) == sha256:
                download.replace(jar)
                return
            cause = "its checksum is wrong"
        except requests.exceptions.SSLError:
            cause = "the repository has no certificate that this computer trusts"
        except (requests.ConnectionError, requests.Timeout):
            cause = "the repository cannot be reached"
        except requests.exceptions.ChunkedEncodingError:
            cause = "the download broke off"
        except ValueError:  # these messages and the next are not quoted: an address may hold a password
            cause = "the repository's address cannot be used"
        except (requests.RequestException, RuntimeError):
            cause = "the repository lacks it, or refuses to send it"
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    raise ServerError(
        f"Could not download {coordinates}, a part of the Neo4j server: {cause}. Check the network and run "
        "the command again, set LNCGRAPH_MAVEN_MIRROR to a mirror, or set NEO4J_URI to your own server."
    )

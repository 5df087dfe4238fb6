# Build from the repository's root: docker build -f docker/Dockerfile -t lncgraph .
FROM python:3.11-slim

RUN --mount=type=bind,target=/source pip install --no-cache-dir /source

# /data holds the home and every cache. Any user may write there, so that --user works.
RUN mkdir -m 1777 /data /files
ENV HOME=/data LNCGRAPH_HOME=/data/home
VOLUME /data
WORKDIR /files
USER 1000:1000

ENTRYPOINT ["lncgraph"]
CMD ["--help"]

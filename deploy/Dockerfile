FROM python:3.11-slim

RUN --mount=type=bind,target=/source --mount=type=cache,target=/root/.cache/pip \
    pip install --constraint /source/constraints.txt '/source[cluster]'

# A named volume starts with the owner of the folder that it covers.
RUN useradd --uid 10001 --create-home inkscore \
    && install -d -m 700 -o inkscore /data/blobs /data/models
USER 10001
ENV HF_HOME=/data/models
ENTRYPOINT ["inkscore"]

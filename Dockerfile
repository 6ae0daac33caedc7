# docker build --target cpu -t fieldnote:cpu .
# The targets are cpu, gpu and hindsight. Every Python package comes from a hashed pin.

FROM python:3.11-slim-bookworm AS tools
WORKDIR /src
ENV UV_NO_CACHE=1 UV_COMPILE_BYTECODE=1
COPY requirements/uv.txt requirements/
RUN pip install --no-cache-dir --require-hashes -r requirements/uv.txt

# Building the wheel builds the web app, with a Node from conda-forge.
FROM tools AS wheel
COPY . .
RUN uv build --wheel --require-hashes --build-constraints requirements/build.txt --out-dir /dist

FROM tools AS cpu-packages
COPY requirements/run.txt requirements/
RUN uv venv /opt/fieldnote \
 && uv pip install --python /opt/fieldnote --require-hashes --no-deps -r requirements/run.txt

# CUDA and cuDNN are wheels too, and the engine brings the driver.
FROM tools AS gpu-packages
COPY requirements/gpu.txt requirements/
RUN uv venv /opt/fieldnote \
 && uv pip install --python /opt/fieldnote --require-hashes --no-deps -r requirements/gpu.txt

# Apart from the packages, so that a new release is one small layer.
FROM tools AS code
COPY --from=wheel /dist /dist
RUN uv venv /opt/fieldnote \
 && uv pip install --python /opt/fieldnote --prefix /code --no-deps /dist/*.whl

FROM python:3.11-slim-bookworm AS base
# rasterio's wheel needs libexpat, and the health checks wget.
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
    espeak-ng libexpat1 tesseract-ocr tesseract-ocr-hin tesseract-ocr-tel wget \
 && rm -rf /var/lib/apt/lists/*
RUN groupadd --gid 10001 fieldnote \
 && useradd --uid 10001 --gid 10001 --home-dir /var/lib/fieldnote fieldnote \
 && install -d -o 10001 -g 10001 /var/lib/fieldnote /var/lib/fieldnote/models
# All that a process writes goes in one folder, and none of it need be kept.
ENV PATH=/opt/fieldnote/bin:$PATH \
    HOME=/var/lib/fieldnote \
    TMPDIR=/var/lib/fieldnote \
    NUMBA_CACHE_DIR=/var/lib/fieldnote/numba \
    FIELDNOTE_OBJECTS=/var/lib/fieldnote/objects \
    FIELDNOTE_MODELS=/var/lib/fieldnote/models \
    FIELDNOTE_HOST=0.0.0.0 \
    FIELDNOTE_PORT=8700 \
    FIELDNOTE_METRICS_PORT=9700
WORKDIR /var/lib/fieldnote
USER 10001:10001
ENTRYPOINT ["fieldnote"]

FROM base AS gpu
COPY --from=gpu-packages /opt/fieldnote /opt/fieldnote
COPY --from=code /code /opt/fieldnote
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility

FROM base AS cpu
COPY --from=cpu-packages /opt/fieldnote /opt/fieldnote
COPY --from=code /code /opt/fieldnote

# The Hindsight that `fieldnote up` runs, with its model, so that it needs no network.
FROM cpu AS hindsight
ENV FIELDNOTE_CACHE=/opt/hindsight
USER root
RUN HOME=/root TMPDIR=/tmp UV_NO_CACHE=1 UV_COMPILE_BYTECODE=1 fieldnote hindsight --fetch \
 && chmod -R a+rX /opt/hindsight
USER 10001:10001
CMD ["hindsight"]

# With no target named, the last one is built.
FROM cpu

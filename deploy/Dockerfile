# One image for the driver, the master and the workers. From the repository's root:
#
#   docker build --file deploy/Dockerfile --tag medline-mm:0.1.0 .
FROM python:3.11-slim-bookworm

# Spark's scripts call ps. tini passes signals on, and reaps the Python workers of ended executors.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends openjdk-17-jre-headless procps tini \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /opt/medline-mm
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY medline_mm medline_mm
COPY sql sql
COPY jobs jobs
RUN pip install --no-cache-dir --constraint constraints.txt . \
    && useradd --uid 1000 --create-home medline-mm \
    && install --directory --owner medline-mm /data

USER 1000
WORKDIR /data
RUN medline-mm setup
ENV SPARK_MASTER_OPTS=-Dspark.master.rest.enabled=false
ENTRYPOINT ["tini", "--"]
CMD ["medline-mm", "--help"]

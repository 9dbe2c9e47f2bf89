FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/regulars uv sync --frozen --no-dev --no-editable --extra postgres
# The embedder is converted now, so that a server starts without the hub.
# If it cannot be fetched, the doctor fails, and so does the build.
ARG HF_ENDPOINT
RUN XDG_CACHE_HOME=/opt/cache HF_HOME=/tmp/hub HF_ENDPOINT=${HF_ENDPOINT:-https://huggingface.co} \
    REGULARS_HOME=/tmp/home /opt/regulars/bin/regulars doctor

FROM python:3.11-slim
RUN useradd --create-home regulars && install -d -o regulars /data
COPY --from=build /opt/regulars /opt/regulars
COPY --from=build --chown=regulars /opt/cache /opt/cache
ENV PATH=/opt/regulars/bin:$PATH XDG_CACHE_HOME=/opt/cache REGULARS_HOME=/data
USER regulars
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/health')"]
CMD ["regulars", "serve", "--host", "0.0.0.0"]

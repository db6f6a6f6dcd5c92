FROM python:3.12-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/crosshairs \
    && /opt/crosshairs/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.12-slim
# Pillow needs FriBiDi to join the letters of Indic and Thai names in pictures.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 crosshairs \
    && install -d -o crosshairs /data
COPY --from=build /opt/crosshairs /opt/crosshairs
ENV PATH=/opt/crosshairs/bin:$PATH CROSSHAIRS_DATABASE=/data/crosshairs.db
USER crosshairs
WORKDIR /data
VOLUME /data
ENTRYPOINT ["crosshairs"]
CMD ["run"]

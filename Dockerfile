# Each step is a script in deploy/image/, so that it can be tested without Docker.

FROM debian:12-slim AS build
WORKDIR /source
COPY scripts/packages.sh scripts/
COPY deploy/image/tools.sh deploy/image/
RUN deploy/image/tools.sh
COPY . .
RUN deploy/image/build.sh /image

FROM debian:12-slim
COPY --from=build /image/ /
RUN /usr/local/lib/parlor/setup.sh
USER 10001:10001
ENV PARLOR_LISTEN=0.0.0.0:8080 PARLOR_STORE=/data/parlor.db
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=10s --start-period=30s CMD ["/usr/local/lib/parlor/health.sh"]
ENTRYPOINT ["parlor"]
CMD ["serve"]

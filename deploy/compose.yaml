# Two Parlor nodes, PostgreSQL and nginx. From this folder:
#
#     echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" > .env
#     docker compose up --build --detach --wait
name: parlor

x-password: &password ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in deploy/.env}

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # rotates, unlike the default

x-node: &node
  <<: *service
  build: ..
  environment:
    PARLOR_STORE: postgres://parlor@database/parlor
    PGPASSWORD: *password
    PARLOR_TRUSTED_PROXY: 172.28.80.10
  depends_on:
    database:
      condition: service_healthy
  stop_grace_period: 30s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

# The addresses are fixed because nginx looks up its nodes only when it starts.
services:
  proxy:
    <<: *service
    image: nginx:stable
    depends_on: [node1, node2]
    ports:
      - "8080:80"
      # - "443:443" # for TLS, in place of the line above; see nginx.conf
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      # - ./tls:/etc/nginx/tls:ro
    networks:
      front:
        ipv4_address: 172.28.80.10

  node1:
    <<: *node
    networks:
      back: {}
      front:
        ipv4_address: 172.28.80.11

  node2:
    <<: *node
    networks:
      back: {}
      front:
        ipv4_address: 172.28.80.12

  database:
    <<: *service
    image: postgres:15-bookworm
    environment:
      POSTGRES_USER: parlor
      POSTGRES_PASSWORD: *password
    healthcheck:
      # Over TCP, which is closed while the image sets up its first database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=parlor]
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data
    networks: [back]

networks:
  front:
    ipam:
      config:
        - subnet: 172.28.80.0/24
  back:
    internal: true

volumes:
  database: {}

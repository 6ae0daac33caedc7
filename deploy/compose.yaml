# Fieldnote on one machine. Run ./configure first, which writes .env. See docs/compose.md.
name: fieldnote

x-container: &container
  restart: unless-stopped
  init: true
  security_opt: [no-new-privileges:true]
  logging: { driver: local }

x-health: &health
  interval: 10s
  timeout: 10s
  retries: 3
  start_period: 5m

x-ours: &ours
  <<: *container
  image: fieldnote:cpu
  pull_policy: never
  read_only: true
  cap_drop: [ALL]
  tmpfs: [/tmp]
  # The first has no name, so each container has its own.
  volumes: [/var/lib/fieldnote, "models:/var/lib/fieldnote/models"]
  env_file: [{ path: settings.env, required: false }]
  mem_limit: 1g

x-database: &database
  FIELDNOTE_DATABASE_URL: postgresql://fieldnote:${DATABASE_PASSWORD:?run deploy/configure}@postgres:5432/fieldnote

x-settings: &settings
  <<: *database
  FIELDNOTE_NATS_URL: >-
    nats://fieldnote:${NATS_PASSWORD:?run deploy/configure}@nats-1:4222,
    nats://fieldnote:${NATS_PASSWORD}@nats-2:4222,
    nats://fieldnote:${NATS_PASSWORD}@nats-3:4222
  FIELDNOTE_NATS_REPLICAS: 3
  FIELDNOTE_S3_URL: http://s3:8333/fieldnote
  FIELDNOTE_S3_KEY_ID: fieldnote
  FIELDNOTE_S3_SECRET: ${S3_SECRET:?run deploy/configure}
  FIELDNOTE_PUBLIC_URL: &public-url https://${DOMAIN:?run deploy/configure}${HTTPS_PORT:+:${HTTPS_PORT}}

x-hindsight: &hindsight
  FIELDNOTE_HINDSIGHT_URL: http://hindsight:8888
  FIELDNOTE_HINDSIGHT_KEY: ${HINDSIGHT_KEY:?run deploy/configure}
  FIELDNOTE_HINDSIGHT_START_S: 300

x-service: &service
  <<: *ours
  environment: *settings
  scale: ${REPLICAS:-1}
  stop_grace_period: 30s
  depends_on:
    migrate: { condition: service_completed_successfully }
    bucket: { condition: service_completed_successfully }
    nats-1: { condition: service_started }
    nats-2: { condition: service_started }
    nats-3: { condition: service_started }
  healthcheck:
    <<: *health
    test: [CMD, wget, -qO-, "http://127.0.0.1:9700/readyz"]

x-nats: &nats
  <<: *container
  image: nats:2.10.27-alpine
  environment:
    # The server parses these values as configuration, hence the inner quotes.
    NATS_PASSWORD: '"${NATS_PASSWORD}"'
    NATS_ROUTES: >-
      ["nats://route:${NATS_PASSWORD}@nats-1:6222",
      "nats://route:${NATS_PASSWORD}@nats-2:6222",
      "nats://route:${NATS_PASSWORD}@nats-3:6222"]
  mem_limit: 1g
  healthcheck:
    <<: *health
    test: [CMD, wget, -qO-, "http://127.0.0.1:8222/healthz?js-enabled-only=true"]

services:
  gateway:
    <<: *service
    build: { context: .., target: cpu }
    command: [serve, gateway]
    environment:
      <<: *settings
      FIELDNOTE_ADMIN_KEY: ${ADMIN_KEY:?run deploy/configure}
      # Only the front end lets anyone in, and it replaces their X-Forwarded-* headers.
      FORWARDED_ALLOW_IPS: "*"
    networks: [default, front]
    mem_limit: 2g
  understanding: { <<: *service, command: [serve, understanding] }
  memory: { <<: *service, command: [serve, memory], environment: { <<: [*settings, *hindsight] } }
  router: { <<: *service, command: [serve, router] }
  explainer: { <<: *service, command: [serve, explainer] }
  plots: { <<: *service, command: [serve, plots] }
  guard: { <<: *service, command: [serve, guard] }
  scheduler: { <<: *service, command: [serve, scheduler] }

  # These yield the cores to the others, so that a long job never slows a conversation.
  analyst: { <<: *service, command: [serve, analyst], cpu_shares: 256, mem_limit: 2g }
  imagery: { <<: *service, command: [serve, imagery], cpu_shares: 256, mem_limit: 4g }
  inference: &inference
    <<: *service
    profiles: [cpu]
    command: [serve, inference]
    cpu_shares: 256
    mem_limit: 6g
  inference-gpu:
    <<: *inference
    profiles: [gpu]
    image: fieldnote:gpu
    build: { context: .., target: gpu }
    networks: { default: { aliases: [inference] } }
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

  migrate:
    <<: *ours
    command: [migrate]
    environment: *database
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  # The command line, as the admin: docker compose run --rm admin link
  admin:
    <<: *ours
    profiles: [admin]
    environment:
      <<: [*settings, *hindsight]
      FIELDNOTE_URL: http://gateway:8700
      FIELDNOTE_KEY: ${ADMIN_KEY}
    restart: "no"
    mem_limit: 4g

  hindsight:
    <<: *ours
    image: fieldnote:hindsight
    build: { context: .., target: hindsight }
    command: [hindsight, --port, "8888"]
    environment:
      HINDSIGHT_API_DATABASE_URL: postgresql://hindsight:${HINDSIGHT_DATABASE_PASSWORD:?run deploy/configure}@postgres:5432/hindsight
      HINDSIGHT_API_TENANT_API_KEY: ${HINDSIGHT_KEY}
    volumes: [/var/lib/fieldnote]
    mem_limit: 2g
    depends_on:
      postgres: { condition: service_healthy }
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO-, "http://127.0.0.1:8888/health"]

  postgres:
    <<: *container
    image: pgvector/pgvector:0.8.1-pg18
    command:
      - postgres
      - --max_connections=400 # Ten for each replica of each service.
      - --shared_buffers=512MB
      - --jit=off
      - --log_min_error_statement=panic # A statement may hold a password or a user's words.
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/configure}
      POSTGRES_INITDB_ARGS: --locale=C --locale-provider=builtin --builtin-locale=C.UTF-8 --encoding=UTF8
      DATABASE_PASSWORD: ${DATABASE_PASSWORD}
      HINDSIGHT_DATABASE_PASSWORD: ${HINDSIGHT_DATABASE_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql
      - ./compose/databases.sql:/docker-entrypoint-initdb.d/databases.sql:ro
    mem_limit: 4g
    shm_size: 1g
    stop_grace_period: 2m
    healthcheck:
      <<: *health
      # Over TCP, which the server that first fills the folder does not answer.
      test: [CMD, pg_isready, --host=127.0.0.1, --port=5432, --username=postgres]

  nats-1:
    <<: *nats
    command: [nats-server, --config, /etc/nats/nats.conf, --name, one]
    volumes: ["nats-1:/data", &nats-conf "./compose/nats.conf:/etc/nats/nats.conf:ro"]
  nats-2:
    <<: *nats
    command: [nats-server, --config, /etc/nats/nats.conf, --name, two]
    volumes: ["nats-2:/data", *nats-conf]
  nats-3:
    <<: *nats
    command: [nats-server, --config, /etc/nats/nats.conf, --name, three]
    volumes: ["nats-3:/data", *nats-conf]

  s3:
    <<: *container
    image: &seaweedfs chrislusf/seaweedfs:4.18
    command:
      - server
      - -dir=/data
      # The master, the volumes and the filer ask for no key, so they stay inside the container.
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.port=9333
      - -master.port.grpc=19333
      - -master.peers=none
      - -master.volumePreallocate=false
      - -master.volumeSizeLimitMB=1024
      - -volume.port=9334
      - -volume.port.grpc=19334
      - -volume.max=10000 # Each is made when it is needed, so the disk is the limit.
      - -filer.port=9335
      - -filer.port.grpc=19335
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port=8333
      - -s3.port.grpc=18333
      - -s3.port.iceberg=0
      - -s3.iam=false
    environment:
      AWS_ACCESS_KEY_ID: fieldnote
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET}
    volumes: ["s3:/data"]
    mem_limit: 2g
    stop_grace_period: 1m
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO-, "http://127.0.0.1:8333/healthz"]

  bucket:
    <<: *container
    image: *seaweedfs
    network_mode: service:s3
    entrypoint: [sh, /bucket.sh, "127.0.0.1:9333.19333"]
    volumes: ["./compose/bucket.sh:/bucket.sh:ro"]
    restart: "no"
    mem_limit: 256m
    depends_on:
      s3: { condition: service_healthy }

  front:
    <<: *container
    image: caddy:2.11.2-alpine
    command: [caddy, run, --config, /etc/caddy/Caddyfile]
    environment:
      DOMAIN: ${DOMAIN}
      PUBLIC_URL: *public-url
      TLS: ${TLS:+tls ${TLS}}
      XDG_DATA_HOME: /data
    ports: ["${HTTP_PORT:-80}:80", "${HTTPS_PORT:-443}:443", "${GRAFANA_PORT:-3443}:3443"]
    networks: [front]
    volumes: ["./compose/front:/etc/caddy:ro", "certificates:/data"]
    mem_limit: 512m
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO-, "http://127.0.0.1:80/alive"]

  prometheus:
    <<: *container
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=30d
      - --storage.tsdb.retention.size=5GB
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    mem_limit: 1g
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO-, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *container
    image: grafana/grafana:12.3.1
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run deploy/configure}
      GF_SECURITY_SECRET_KEY: ${GRAFANA_SECRET:?run deploy/configure}
      GF_SECURITY_COOKIE_SECURE: "true"
      GF_SERVER_ROOT_URL: https://${DOMAIN}:${GRAFANA_PORT:-3443}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/overview.json
      GF_METRICS_ENABLED: "false" # It would serve its own to anyone.
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
    networks: [default, front]
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    mem_limit: 1g
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO-, "http://127.0.0.1:3000/api/health"]

networks:
  front:

volumes:
  postgres:
  s3:
  nats-1:
  nats-2:
  nats-3:
  models:
  certificates:
  prometheus:
  grafana:

# The cluster on one host. Only loopback can reach it; deploy/compose.tls.yml opens it to stations.
name: inkscore

x-settings: &settings
  INKSCORE_KAFKA_SERVERS: kafka:19092
  INKSCORE_BLOBS: /data/blobs
  INKSCORE_BOTH_READERS: "true"
  INKSCORE_METRICS_PORT: "9100"
  # Inside the containers' own network.
  INKSCORE_HOST: 0.0.0.0
  INKSCORE_PLAINTEXT: "true"

x-settings-with-records: &settings-with-records
  <<: *settings
  INKSCORE_DATABASE_URL: postgresql://inkscore@postgres/inkscore
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a password for the database, and put it in .env}

x-service: &service
  build:
    context: .
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  stop_grace_period: 70s
  environment: *settings
  volumes:
    - blobs:/data/blobs
    - models:/data/models
  depends_on:
    kafka:
      condition: service_healthy
    postgres:
      condition: service_healthy
  healthcheck:
    test: [CMD, inkscore, health]
    interval: 30s
    timeout: 10s
    start_period: 15m # the first start downloads the models
    start_interval: 5s

services:
  ingestion:
    <<: *service
    command: [service, ingestion]
    environment: *settings-with-records
    ports: ["127.0.0.1:50051:50051"]
  segmentation:
    <<: *service
    command: [service, segmentation]
  recognition:
    <<: *service
    command: [service, recognition]
  decoding:
    <<: *service
    command: [service, decoding]
  assembly:
    <<: *service
    command: [service, assembly]
    environment: *settings-with-records
    ports: ["127.0.0.1:50054:50054"]
  scoring:
    <<: *service
    command: [service, scoring]
    environment: *settings-with-records
    ports: ["127.0.0.1:50052:50052"]
  query:
    <<: *service
    command: [service, query]
    environment: *settings-with-records
    ports: ["127.0.0.1:50053:50053"]
  dashboard:
    <<: *service
    command: [service, dashboard]
    # It gets no records, images or broker: only the APIs, under each person's token.
    environment:
      INKSCORE_METRICS_PORT: "9100"
      INKSCORE_HOST: 0.0.0.0
      INKSCORE_PLAINTEXT: "true"
      INKSCORE_SERVER: ingestion:50051
      INKSCORE_MARKING_SERVER: scoring:50052
      INKSCORE_QUERY_SERVER: query:50053
      INKSCORE_ASSEMBLY_SERVER: assembly:50054
    volumes: []
    ports: ["127.0.0.1:8750:8750"]

  kafka:
    image: apache/kafka:4.0.1
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: SERVICES
      KAFKA_LISTENERS: SERVICES://:19092,HOST://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: SERVICES://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: SERVICES:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      # A lone broker has no replica to recover from after a power cut.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: "1"
    ports: ["127.0.0.1:9092:9092"]
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:19092"]
      interval: 30s
      timeout: 20s
      start_period: 2m
      start_interval: 5s

  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: inkscore
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=inkscore]
      interval: 10s

volumes:
  blobs:
  models:
  kafka:
  postgres:

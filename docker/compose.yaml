# lncgraph with the official Neo4j image. See docs/docker.md.
name: lncgraph

services:
  neo4j:
    image: neo4j:2026.08.1-community
    restart: unless-stopped
    stop_grace_period: 2m
    ports:
      - "127.0.0.1:7474:7474"
      - "127.0.0.1:7687:7687"
    volumes:
      - graph:/data
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Choose a password of 8 characters or more, without a slash}
      NEO4J_dbms_security_auth__enabled: "true"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_server_http_x__forward_enabled: "false"
      # No usage reports, no broadcasts, and a Browser that reaches no outside host.
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';
        connect-src 'self' ws://127.0.0.1:7687 ws://localhost:7687;
        base-uri 'none'; object-src 'none'; frame-ancestors 'none'
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
      # Frequent checkpoints and short logs keep the volume small and recovery quick.
      NEO4J_db_checkpoint_interval_time: 30s
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_db_tx__log_rotation_size: 32m
      NEO4J_db_tx__log_preallocate: "false"
    healthcheck:
      # The web port opens after the database has started, and this page needs no password.
      test: ["CMD", "wget", "--quiet", "--no-proxy", "--tries=1", "--output-document=-", "http://127.0.0.1:7474/"]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 2m

  lncgraph:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    # One command at a time, with "docker compose run"; "up" leaves it out.
    profiles: [command]
    depends_on:
      neo4j:
        condition: service_healthy
    # On Neo4j's own network, the addresses that lncgraph prints also hold on the host.
    network_mode: service:neo4j
    environment:
      NEO4J_URI: bolt://127.0.0.1:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Choose a password of 8 characters or more, without a slash}
    volumes:
      - home:/data

volumes:
  graph:
  home:

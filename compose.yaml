# Two servers behind HTTPS, on PostgreSQL and Chroma. docs/deploy.md says what .env must hold.
services:
  regulars:
    build:
      context: .
      args:
        HF_ENDPOINT: ${HF_ENDPOINT:-https://huggingface.co}
    env_file: .env
    environment:
      REGULARS_DATABASE_URL: postgresql://regulars@postgres/regulars
      PGPASSWORD: ${POSTGRES_PASSWORD:?}  # apart from the URL, so that it may have any character
      REGULARS_CHROMA_URL: http://chroma:8000
      REGULARS_MASTER_KEY: ${REGULARS_MASTER_KEY:?}
      FORWARDED_ALLOW_IPS: "*"  # only the proxy can reach it
    deploy: {replicas: 2}
    depends_on:
      postgres: {condition: service_healthy}
      chroma: {condition: service_started}
    stop_grace_period: 90s
    restart: unless-stopped

  postgres:
    image: postgres:15
    command: -c max_connections=200
    environment:
      POSTGRES_USER: regulars
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck: {test: pg_isready -h 127.0.0.1 -U regulars, interval: 5s}
    volumes: [postgres:/var/lib/postgresql/data]
    restart: unless-stopped

  chroma:
    image: chromadb/chroma:1.5.9
    volumes: [chroma:/data]
    restart: unless-stopped

  proxy:
    image: caddy:2
    configs: [{source: caddy, target: /etc/caddy/Caddyfile}]
    ports: ["80:80", "443:443"]
    volumes: [caddy:/data]
    restart: unless-stopped

configs:
  caddy:
    content: |
      ${DOMAIN:?} {
        reverse_proxy {
          dynamic a regulars 8000
          lb_policy client_ip_hash
          lb_try_duration 5s
          fail_duration 10s
        }
      }

volumes: {postgres: {}, chroma: {}, caddy: {}}

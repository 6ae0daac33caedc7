global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: fieldnote
    # Compose's DNS gives a service's name one address for each of its replicas.
    dns_sd_configs:
      - type: A
        port: 9700
        refresh_interval: 10s
        names:
          - gateway
          - understanding
          - memory
          - router
          - imagery
          - inference
          - plots
          - guard
          - scheduler
          - analyst
          - explainer
    relabel_configs:
      # Not `service`, which is the metrics' own: a gateway reports on every service.
      - source_labels: [__meta_dns_name]
        target_label: component

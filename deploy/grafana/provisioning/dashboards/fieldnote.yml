apiVersion: 1
providers:
  - name: Fieldnote
    folder: Fieldnote
    type: file
    allowUiUpdates: false
    options:
      path: /etc/grafana/dashboards

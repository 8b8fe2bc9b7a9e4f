apiVersion: 1
providers:
  - name: hearthlog
    folder: hearthlog
    type: file
    options: {path: /etc/grafana/dashboards}

apiVersion: v1
kind: Service
metadata: {name: gateway}
spec:
  selector: {app: gateway}
  # The API alone. Metrics are on another port, to which no Service leads.
  ports:
    - {name: http, port: 8700, targetPort: http}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: fieldnote
  annotations:
    nginx.ingress.kubernetes.io/ssl-redirect: "true"
    # Uploads stream to the gateway, which checks the key before it reads them, and has the limits.
    nginx.ingress.kubernetes.io/proxy-body-size: "0"
    nginx.ingress.kubernetes.io/proxy-request-buffering: "off"
    # Event streams, and the answer to a large upload.
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
    traefik.ingress.kubernetes.io/router.tls: "true"
spec:
  # The site puts in the host of FIELDNOTE_PUBLIC_URL.
  tls:
    - {hosts: [host.invalid], secretName: fieldnote-tls}
  rules:
    - host: host.invalid
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: {service: {name: gateway, port: {name: http}}}

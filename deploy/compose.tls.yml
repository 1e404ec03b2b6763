# Opens the gRPC services and the dashboard to the network, with TLS. TLS_FOLDER holds cert.pem and key.pem,
# which the user 10001 must be able to read. TLS_HOST is this host's name in the certificate.
x-tls: &tls
  environment: &certificate
    INKSCORE_TLS_CERT: /tls/cert.pem
    INKSCORE_TLS_KEY: /tls/key.pem
  volumes:
    - type: bind
      source: ${TLS_FOLDER:?name the folder that holds cert.pem and key.pem}
      target: /tls
      read_only: true

services:
  ingestion:
    <<: *tls
    ports: !override ["50051:50051"]
  assembly:
    <<: *tls
    ports: !override ["50054:50054"]
  scoring:
    <<: *tls
    ports: !override ["50052:50052"]
  query:
    <<: *tls
    ports: !override ["50053:50053"]
  dashboard:
    <<: *tls
    environment:
      <<: *certificate
      INKSCORE_WEB_HOSTS: ${TLS_HOST:?give the host name that the certificate is for}
      # It reaches the APIs as a station does, by the name that their certificate bears.
      INKSCORE_PLAINTEXT: "false"
      INKSCORE_CA_FILE: /tls/cert.pem
      INKSCORE_SERVER: ${TLS_HOST}:50051
      INKSCORE_MARKING_SERVER: ${TLS_HOST}:50052
      INKSCORE_QUERY_SERVER: ${TLS_HOST}:50053
      INKSCORE_ASSEMBLY_SERVER: ${TLS_HOST}:50054
    extra_hosts: ["${TLS_HOST}:host-gateway"]
    ports: !override ["8750:8750"]

# Opens the three gRPC services to the network, with TLS. TLS_FOLDER holds cert.pem and key.pem,
# which the user 10001 must be able to read.
x-tls: &tls
  environment:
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
  scoring:
    <<: *tls
    ports: !override ["50052:50052"]
  query:
    <<: *tls
    ports: !override ["50053:50053"]

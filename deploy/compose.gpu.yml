# Gives recognition an NVIDIA GPU. The host needs the NVIDIA Container Toolkit.
services:
  recognition:
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]

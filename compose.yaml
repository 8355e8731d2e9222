services:
  mtrouter:
    build:
      context: .
      dockerfile: Dockerfile.musa
      args: [BASE_IMAGE, HF_ENDPOINT, MUSA_PYTHON, RENDER_GID]
    image: mtrouter
    # As the vendor runs its own containers. `runtime: mthreads` may do instead, and is not confirmed.
    privileged: true
    environment:
      MTHREADS_VISIBLE_DEVICES: all
      MTROUTER_API_KEY: ${MTROUTER_API_KEY:?set MTROUTER_API_KEY to the key that clients will send}
      # For a site of your own, in ./site:
      # MTROUTER_CONFIG: /site/mtrouter.yaml
    ports: ["18790:18790"]
    volumes:
      - data:/data
      # - ./site:/site:ro
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:

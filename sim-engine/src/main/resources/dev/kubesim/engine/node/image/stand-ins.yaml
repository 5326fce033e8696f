# What runs in place of an image that the catalogue does not have.

generic:
  name: registry.example.com/generic
  description: What an unknown image runs as, where the simulation allows that
  tools: [curl, bash]
  main:
    logs: "Listening\n"
    ports: [{port: "*", routes: [{body: "Hello from {{hostname}}\n"}]}]
    memory: 32Mi
    stop: {}

withdrawn:
  name: registry.example.com/withdrawn
  description: What a stored lab runs in place of an image or a program that the catalogue no longer has
  tools: [curl, bash]
  main:
    logs: &withdrawn "kubesim: this version no longer simulates this image or program\n"
    ports: [{port: "*", routes: [{status: 503, body: *withdrawn}]}]
    stop: {logs: *withdrawn}

# Its program has the name of one of the catalogue's, whose behaviours are others.
name: registry.example.com/own
cmd: [agnhost]
main:
  ports:
    - {port: 81, routes: [{body: one}]}
    - {port: 82, routes: [{body: two}]}

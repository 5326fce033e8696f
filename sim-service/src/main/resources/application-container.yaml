# The image's defaults. As variables of the image they would be gone once an operator passed one empty.
server:
  address: 0.0.0.0

kubesim:
  data-dir: /data

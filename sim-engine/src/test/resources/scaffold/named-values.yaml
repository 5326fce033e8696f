fullnameOverride: whole
serviceAccount: {create: false}

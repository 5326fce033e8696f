# Keys that the engine reads, and that are neither in Kubernetes' schema nor written by the engine. See KeysTest.
# "Type.key" allows a key on a type of the schema that does not have it.
kustomization.yaml:
  [allowKindChange, allowNameChange, annotationSelector, commonAnnotations, commonLabels, configMapGenerator, create,
   delimiter, digest, disableNameSuffixHash, envs, fieldPaths, generatorOptions, includeTemplates, index, literals,
   namePrefix, nameSuffix, newName, newTag, patches, patchesJson6902, patchesStrategicMerge, reject, replacements,
   secretGenerator, select, sourceValue]
kubeconfig: [tokenFile]
Docker's config.json: [auth, auths, password]
directives of a strategic merge patch: [$retainKeys, PodTemplateSpec.$patch]
the catalogue, where no entry needs them yet: [latencyMillis]

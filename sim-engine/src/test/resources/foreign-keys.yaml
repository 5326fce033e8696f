# Keys that the engine reads, and that are neither in Kubernetes' schema nor written by the engine. See KeysTest.
# "Type.key" allows a key on a type of the schema that does not have it.
kustomization.yaml:
  [allowKindChange, allowNameChange, annotationSelector, buildMetadata, commonAnnotations, commonLabels,
   configMapGenerator, configurations, crds, create, delimiter, digest, disableNameSuffixHash, envs, fieldPaths,
   generatorOptions, generators, helmCharts, helmGlobals, imageTags, includeSelectors, includeTemplates, index,
   legacySortOptions, literals, namePrefix, nameSuffix, newName, newTag, pairs, patches, patchesJson6902,
   patchesStrategicMerge, reject, replacements, secretGenerator, select, sortOptions, sourceValue, tagSuffix,
   transformers, validators, vars]
the filters of kubectl proxy: [accept-hosts, accept-paths, reject-methods, reject-paths]
kubeconfig: [tokenFile]
Docker's config.json: [auth, auths, password]
directives of a strategic merge patch: [$retainKeys, PodTemplateSpec.$patch]
the catalogue, where no entry needs them yet: [configuration, configured, configuredRoutes, writable]
parameters of behaviours that were stored: [cache]

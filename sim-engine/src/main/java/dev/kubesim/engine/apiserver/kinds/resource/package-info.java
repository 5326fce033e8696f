/** The rules of resource.k8s.io: device classes, slices, claims and claim templates. */
package dev.kubesim.engine.apiserver.kinds.resource;

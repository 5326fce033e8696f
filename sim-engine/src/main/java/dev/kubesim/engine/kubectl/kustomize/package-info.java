/** Builds kustomizations from a lab's files: bases and overlays, generators, patches and the common transformers. */
package dev.kubesim.engine.kubectl.kustomize;

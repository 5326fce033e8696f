/** The content of a generated ConfigMap or Secret, for {@code kubectl create} and for kustomize. */
package dev.kubesim.engine.kubectl.data;

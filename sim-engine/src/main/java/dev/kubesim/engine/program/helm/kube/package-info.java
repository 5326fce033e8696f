/** What helm does to a cluster's objects: reading manifests, writing objects, and waiting for them. */
package dev.kubesim.engine.program.helm.kube;

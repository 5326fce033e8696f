/** The rules of Pods, and of the Pod templates in workloads. */
package dev.kubesim.engine.apiserver.kinds.pod;

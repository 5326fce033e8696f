/** The rules of the kinds that make Pods from a template. */
package dev.kubesim.engine.apiserver.kinds.workload;

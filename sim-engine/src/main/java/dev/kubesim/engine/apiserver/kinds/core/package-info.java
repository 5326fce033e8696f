/** The rules of namespaces, nodes, configuration and the other small kinds that a cluster runs on. */
package dev.kubesim.engine.apiserver.kinds.core;

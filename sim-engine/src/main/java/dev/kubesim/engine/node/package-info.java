/** The nodes: kubelets, container runtimes, images and metrics. {@link dev.kubesim.engine.node.Nodes} is the way in. */
package dev.kubesim.engine.node;
